/* Decide whether memory may be touched, and name the object at fault.

   A token only raises the suspicion.  The verdict comes from the heap's
   records, the frame's descriptor or the table of globals.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_VERDICT_VERDICT_H
#define ZZAN_VERDICT_VERDICT_H

#include "base/fault.h"
#include "verdict/hit.h"

/* If the caller may not access one of the SIZE bytes at START in DIRECTION,
   describe the first in *FAULT and return true.  Skip padding if
   WORD_PRECISION.  Memory that is not ours and faults ends the search.  */
bool zzan_judge (uintptr_t start, size_t size, enum zzan_direction direction,
		 bool word_precision, struct zzan_fault *fault);

/* Return the first bad byte of the SIZE at START, or 0.  Memory that is
   not ours and cannot be read ends the search; this never faults.  */
uintptr_t zzan_first_bad_byte (uintptr_t start, size_t size);

/* Return the hit for the token at WORD, in a range that starts at START and
   reaches that token or the padding before it.  */
struct zzan_hit zzan_make_hit (uintptr_t start, uintptr_t word,
			       bool word_precision);

/* If the records bear HIT out, describe the error in *FAULT and
   return true.  */
bool zzan_confirm (const struct zzan_hit *hit, struct zzan_fault *fault);

/* If the heap's records say that the byte at ADDRESS is bad, describe it
   in *FAULT and return true.  This does not read ADDRESS.  */
bool zzan_judge_heap (uintptr_t address, struct zzan_fault *fault);

/* If START is in the heap, set *ROOM to the bytes that its block has from
   there on, in whole words if WORD_PRECISION, and return true.  Set *PLAIN
   to false if there may be tokens among them, as in a stack, a
   library's thread-local variables, or a pool that the program poisons.  */
bool zzan_block_room (uintptr_t start, bool word_precision, size_t *room,
		      bool *plain);

/* Describe in *OBJECT the block or variable at or next to ADDRESS, and
   return true if there is one.  This never faults.  */
bool zzan_find_object (uintptr_t address, struct zzan_object *object);

#endif /* ZZAN_VERDICT_VERDICT_H */
