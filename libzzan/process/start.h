/* The first stage of start-up, which must precede any token.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_START_H
#define ZZAN_PROCESS_START_H

#include "base/compiler.h"

extern bool zzan_started ZZAN_HIDDEN;

/* Where the kernel left the count of arguments, at the top of the first
   thread's stack.  glibc sets this.  */
extern void *__libc_stack_end;

/* Draw the nonce and read the options, unless that is done.  The dynamic
   linker may allocate before any constructor runs, so the allocator calls
   this too.  It does not allocate.  */
void zzan_start (void);

/* Take note of the rezzan_unit_flags from UNITS to END, those of a module
   that is being loaded.  Return the union of all that were ever loaded.  */
unsigned zzan_add_units (const uint8_t *units, const uint8_t *end);

/* Read MSAN_OPTIONS too.  afl-fuzz sets that for every program, so it waits for
   a unit that was built with uninit=1.  */
void zzan_read_msan_options (void);

/* Return the arguments that the process was started with.  */
char **zzan_arguments (void);

#endif /* ZZAN_PROCESS_START_H */
