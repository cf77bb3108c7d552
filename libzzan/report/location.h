/* Find where an address is in the program, and put that into words.  Only the
   thread that has the turn may.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_LOCATION_H
#define ZZAN_REPORT_LOCATION_H

#include "base/compiler.h"

/* The room for a demangled name.  */
#define ZZAN_NAME_SIZE 8192

/* What is known of an address.  The rest is null or zero.  */

struct zzan_location
{
  uintptr_t pc;
  const char *module;
  uintptr_t offset;		/* As addr2line takes it.  */
  const char *function;		/* Demangled.  For data, the variable.  */
  uintptr_t function_offset;
  const char *file;
  int line;
};

enum zzan_detail
{
  ZZAN_MODULE_ONLY,
  ZZAN_OUTERMOST,		/* Leave out the functions that were inlined.  */
  ZZAN_ALL_FUNCTIONS
};

/* Return the detail that the options ask for.  */
enum zzan_detail zzan_chosen_detail (void);

/* Call VISIT with DATA for each function that is running at PC, which was seen
   in EPOCH, as DETAIL says: the innermost first, and at least once.  */
void zzan_locate_pc (uintptr_t pc, unsigned epoch, enum zzan_detail detail,
		     void (*visit) (const struct zzan_location *, void *),
		     void *data);

/* Return PATH less what strip_path_prefix leaves out.  */
const char *zzan_strip_path (const char *path);

/* Write FORMAT into the SIZE bytes of TEXT, for LOCATION as frame NUMBER, and
   return the length of what fits.  The directives are those of
   stack_trace_format.  */
size_t zzan_format_location (char *text, size_t size, const char *format,
			     const struct zzan_location *location,
			     unsigned number);

#endif /* ZZAN_REPORT_LOCATION_H */
