/* Read the files in /proc, from any context.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_PROC_H
#define ZZAN_BASE_PROC_H

#include "base/compiler.h"

/* Call VISIT with DATA for each line of the file at PATH, until it returns
   true; and return whether it did.  Only the first 255 bytes of a line are
   passed on.  */
bool zzan_find_line (const char *path, bool (*visit) (const char *, void *),
		     void *data);

/* Return the number in BASE at *TEXT, and move *TEXT past it and the
   character that ends it.  A number with `0x' is hexadecimal.  */
uint64_t zzan_take_number (const char **text, unsigned base);

/* What a line of /proc/self/maps says.  */

struct zzan_mapping
{
  struct zzan_range range;
  int protection;		/* As for `mmap'.  */
  bool shared;
  uint64_t inode;		/* 0 if it is private and of no file.  */
};

/* Call VISIT with DATA for each of the process's mappings, from the lowest,
   until it returns true; and return whether it did.  There are no calls if
   the mappings cannot be listed.  */
bool zzan_visit_mappings (bool (*visit) (const struct zzan_mapping *, void *),
			  void *data);

/* Set *MAPPING to the one that holds ADDRESS, and return true if it is
   found.  This takes time in proportion to the number of mappings.  */
bool zzan_find_mapping (uintptr_t address, struct zzan_range *mapping);

/* Return the bytes that the process's status has after LABEL, such as "VmRSS:",
   or 0.  */
size_t zzan_memory_figure (const char *label);

/* Call VISIT with DATA for each part of RANGE that a readable mapping holds.
   Return false if the mappings cannot be listed.  */
bool zzan_visit_readable (struct zzan_range range,
			  void (*visit) (struct zzan_range, void *),
			  void *data);

/* The bits of an entry of `pagemap'.  A guard page looks swapped.  */
#define ZZAN_PAGE_PRESENT ((uint64_t) 1 << 63)
#define ZZAN_PAGE_SWAPPED ((uint64_t) 1 << 62)
#define ZZAN_PAGE_OF_FILE ((uint64_t) 1 << 61)
#define ZZAN_PAGE_EXCLUSIVE ((uint64_t) 1 << 56)

/* Call VISIT with DATA for parts of RANGE that include all its pages which have
   been touched.  */
void zzan_visit_touched (struct zzan_range range,
			 void (*visit) (struct zzan_range, void *), void *data);

/* Call VISIT with DATA for the id of each of the process's threads.  Return
   false if they cannot be listed.  */
bool zzan_visit_thread_ids (void (*visit) (int, void *), void *data);

/* Return true unless the process is seen to have more than one thread.  */
bool zzan_one_thread_p (void);

/* Return the limit on the number of the process's mappings.  */
size_t zzan_mapping_limit (void);

#endif /* ZZAN_BASE_PROC_H */
