/* Symbols and source lines, from libraries that come with GCC and are linked
   into the runtime.  None of this calls malloc or takes a lock.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_BUNDLED_H
#define ZZAN_REPORT_BUNDLED_H

#include "base/compiler.h"

/* Return NAME as the source spells it, which may use the SIZE bytes of
   BUFFER.  A name that does not fit ends in `...'.  */
const char *zzan_demangle (const char *name, char *buffer, size_t size);

/* A place in the source.  What is unknown is null or zero.  */

struct zzan_source
{
  const char *function;		/* Mangled.  */
  const char *file;
  int line;
  uintptr_t start;		/* The offset of the symbol.  */
};

/* Call VISIT with DATA for the function at OFFSET in the module's file at
   PATH, then for each that it was inlined into: at least once.  One thread at
   a time may call this.  */
void zzan_symbolize (const char *path, uintptr_t offset,
		     void (*visit) (const struct zzan_source *, void *),
		     void *data);

/* Forget all that zzan_symbolize has read, as it was interrupted.  */
void zzan_symbolize_reset (void);

#endif /* ZZAN_REPORT_BUNDLED_H */
