/* The x86-64 side of base/probe.h.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_X86_64_PROBE_H
#define ZZAN_BASE_X86_64_PROBE_H

#include "rezzan-abi.h"

/* Put the byte at ADDRESS through the filter that compiled code uses.  */

static ALWAYS_INLINE enum zzan_probed
zzan_probe (uintptr_t address)
{
  __asm__ goto ("1: cmpb %1, %0\n\t"
		"je %l[tagged]\n\t"
		".pushsection zzan_fixups, \"aR\"\n\t"
		".balign 4\n\t"
		".long 1b - ., %l[faulted] - .\n\t"
		".popsection"
		: : "m" (*(const uint8_t *) (address | 3)), "n" (REZZAN_TAG)
		: "cc" : tagged, faulted);
  return ZZAN_CLEAN;

tagged:
  return ZZAN_TAGGED;

faulted:
  return ZZAN_FAULTED;
}

#endif /* ZZAN_BASE_X86_64_PROBE_H */
