/* Find how far a library call may write.

   A write destroys the tokens that it crosses.  So if a call does not say
   beforehand how much it writes, the first token in its way is found before
   the call, and the call is judged afterwards.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_VERDICT_WRITE_LIMIT_H
#define ZZAN_VERDICT_WRITE_LIMIT_H

#include "base/fault.h"

struct zzan_write_limit
{
  const void *start;
  size_t room;			/* Bytes from START to the first token.  */
  uintptr_t word;		/* Where that token is, and its value, unless */
  uint64_t token;		/* the heap's records gave the room.  */
};

/* Return the limit for a write of at most MOST bytes at START.  Its room
   is MOST if nothing is in the way.  MOST may be far too large, even
   SIZE_MAX: this never faults, and touches few pages.  */
struct zzan_write_limit zzan_find_write_limit (const void *start, size_t most);

/* A write of SIZE bytes has crossed LIMIT.  If that was an error, describe it
   in *FAULT and return true.  */
bool zzan_judge_write (const struct zzan_write_limit *limit, size_t size,
		       struct zzan_fault *fault);

#endif /* ZZAN_VERDICT_WRITE_LIMIT_H */
