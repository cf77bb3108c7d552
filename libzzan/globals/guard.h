/* The redzones of one global, as the compiler describes it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_GLOBALS_GUARD_H
#define ZZAN_GLOBALS_GUARD_H

#include "base/token.h"

static inline bool
zzan_thread_local_p (const struct rezzan_global *global)
{
  return global->left & REZZAN_GLOBAL_TLS;
}

/* Return the size of the redzone before GLOBAL.  */

static inline size_t
zzan_left_redzone (const struct rezzan_global *global)
{
  return global->left & ~REZZAN_GLOBAL_TLS;
}

/* Return the name of GLOBAL, which its place follows.  */

static inline const char *
zzan_global_name (const struct rezzan_global *global)
{
  return (const char *) &global->text + global->text;
}

/* Return the global that LINK is about.  */

static inline const struct rezzan_global *
zzan_linked_global (const struct rezzan_linkage *link)
{
  return (const struct rezzan_global *) ((uintptr_t) &link->global
					 + link->global);
}

/* Return the address of GLOBAL.  If it is thread-local, it is in the block
   at TLS.  */

static inline uintptr_t
zzan_global_start (const struct rezzan_global *global, uintptr_t tls)
{
  if (!zzan_thread_local_p (global))
    return (uintptr_t) &global->start + global->start;

  /* In an executable, lld makes the offset count from the thread pointer,
     which is above the block.  Such a block is always the caller's.  */
  return (global->start < 0 ? (uintptr_t) __builtin_thread_pointer () : tls)
	 + global->start;
}

/* Write the redzones of GLOBAL, which is at START.  */

static inline void
zzan_guard_global (const struct rezzan_global *global, uintptr_t start)
{
  /* The left one may be a neighbour's right one, whose first token has a
     boundary to keep.  */
  zzan_fill (zzan_find_damage (start - zzan_left_redzone (global), start),
	     start, REZZAN_KIND_GLOBAL);
  zzan_guard_end (start + global->size, start + global->size + global->right,
		  REZZAN_KIND_GLOBAL);
}

#endif /* ZZAN_GLOBALS_GUARD_H */
