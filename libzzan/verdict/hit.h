/* A token that a scan has found.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_VERDICT_HIT_H
#define ZZAN_VERDICT_HIT_H

#include "base/compiler.h"

/* It may be stale, or mere data, until the records confirm it.  */

struct zzan_hit
{
  uintptr_t address;		/* The byte in question.  */
  uintptr_t word;		/* Where the token is, or was.  */
  uint64_t token;
  uintptr_t written_end;	/* If a call has since written from ADDRESS
				   on, where it stopped.  */
};

#endif /* ZZAN_VERDICT_HIT_H */
