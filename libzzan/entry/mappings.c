/* Interpose the calls that change mappings, so that a search for leaks knows of
   guard pages, and of stacks that are gone.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/pages.h"
#include "base/real.h"
#include "leaks/coroutines.h"
#include "leaks/marker.h"

/* The program is about to give PROTECTION to pages that it may have used.  */

static void
note_protection (int protection)
{
  if (!(protection & (PROT_READ | PROT_WRITE)))
    zzan_guard_pages_seen = true;
}

ZZAN_INTERPOSE int
mprotect (void *start, size_t size, int protection)
{
  note_protection (protection);
  return REAL (mprotect) (start, size, protection);
}

/* A key may deny access at any time.  */

ZZAN_INTERPOSE int
pkey_mprotect (void *start, size_t size, int protection, int key)
{
  note_protection (PROT_NONE);
  return REAL (pkey_mprotect) (start, size, protection, key);
}

ZZAN_INTERPOSE int
madvise (void *start, size_t size, int advice)
{
  if (advice == MADV_GUARD_INSTALL)
    note_protection (PROT_NONE);
  return REAL (madvise) (start, size, advice);
}

#define INTERPOSE_MMAP(name)						\
  ZZAN_INTERPOSE void *							\
  name (void *start, size_t size, int protection, int flags, int file,	\
	off_t offset)							\
  {									\
    if (flags & MAP_FIXED)						\
      note_protection (protection);					\
    return REAL (name) (start, size, protection, flags, file, offset);	\
  }

INTERPOSE_MMAP (mmap)
INTERPOSE_MMAP (mmap64)

ZZAN_INTERPOSE int
munmap (void *start, size_t size)
{
  uintptr_t low = (uintptr_t) start;
  if (zzan_area_of (low) < ZZAN_AREAS)
    note_protection (PROT_NONE);
  zzan_remove_coroutine_stacks ((struct zzan_range) { low, low + size });
  return REAL (munmap) (start, size);
}
