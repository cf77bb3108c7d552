/* Look at memory that may not be there.

   A check reads memory before the program does, so it is the first to
   fault on a wild pointer.  That fault must not be reported: the program's
   own comes next, with the right address, size and direction, or a system
   call fails as it would have.  So each load that may fault is listed in a
   table of fix-ups, from which the handler of the signal learns where to
   resume.

   A target's header defines zzan_probe, the one such load in C.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_PROBE_H
#define ZZAN_BASE_PROBE_H

#include "base/compiler.h"

enum zzan_probed
{
  ZZAN_CLEAN,			/* The byte is good.  */
  ZZAN_TAGGED,			/* It may be in a token or in padding.  */
  ZZAN_FAULTED
};

/* If PC is at a load that may fault, return where to resume, else 0.  */
uintptr_t zzan_find_fixup (uintptr_t pc);

#ifdef __x86_64__
# include "base/x86_64/probe.h"
#endif

#endif /* ZZAN_BASE_PROBE_H */
