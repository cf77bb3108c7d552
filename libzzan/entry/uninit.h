/* Tell the twins what is unset, and what is used.

   A signal handler may call any of these.  They keep errno, and do nothing
   unless zzan_uninit_p is true.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_UNINIT_H
#define ZZAN_ENTRY_UNINIT_H

#include "process/options.h"
#include "twins/twins.h"

/* Return true if uses of uninitialized values are looked for.  */

static inline bool
zzan_uninit_p (void)
{
  return UNLIKELY (zzan_options.twins);
}

/* A module that was built with uninit=1 is being loaded.  */
void zzan_uninit_start (void);

/* Report if any bit of VALUE is unset.  */
void zzan_use (uint64_t value);

/* Likewise for SIZE, and then for that many bytes at START.  */
void zzan_use_bytes (const void *start, size_t size);

/* Make the SIZE bytes at START unset.  They are from SOURCE, and have NAME
   unless that is null.  No lock of the heap may be held.  */
void zzan_make_unset (void *start, size_t size, enum zzan_supply source,
		      const char *name);

#endif /* ZZAN_ENTRY_UNINIT_H */
