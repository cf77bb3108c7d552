/* Verdicts on the spare capacity of containers.

   Code that grows a container without saying so writes over the start of its
   poison, and may leave the rest.  So poison is believed only if it is whole
   from the middle to the byte in question.  Its remains are never removed,
   because a live byte may share their word.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/container.h"

#include "base/kernel.h"
#include "poison/container.h"
#include "poison/stash.h"
#include "verdict/verdict.h"

/* Move HIT, which is on a container's token, back to the first of them.
   Return false if that is gone.  */

static bool
find_first_token (struct zzan_hit *hit)
{
  while (hit->token == zzan_token (hit->word, REZZAN_KIND_SPARE, 0))
    {
      if (!zzan_readable_near_p (hit->word - REZZAN_WORD, hit->word))
	return false;
      hit->word -= REZZAN_WORD;
      hit->token = *(zzan_word *) hit->word;
    }
  return (zzan_container_token_p (hit->token, hit->word)
	  && zzan_token_kind (hit->token) != REZZAN_KIND_SPARE);
}

/* Return true if the bytes from MIDDLE to END, in one word, all hold TAG.  */

static bool
padded_p (uintptr_t middle, uintptr_t end)
{
  for (; middle < end; middle++)
    if (*(const uint8_t *) middle != REZZAN_TAG)
      return false;
  return true;
}

bool
zzan_judge_container (const struct zzan_hit *hit, struct zzan_fault *fault)
{
  struct zzan_hit first = *hit;
  bool own_token = zzan_container_token_p (hit->token, hit->word);
  if (own_token ? !find_first_token (&first) : hit->address >= hit->word)
    return false;

  struct zzan_object *object = &fault->object;
  if (!zzan_find_object (hit->address, object))
    *object = (struct zzan_object) { .storage = ZZAN_NO_OBJECT };
  uintptr_t end = (object->storage == ZZAN_NO_OBJECT ? UINTPTR_MAX
		   : object->start + object->size);
  if (hit->address < object->start || hit->address >= end
      || (!own_token && align_up (end, REZZAN_WORD) != hit->word))
    return false;

  /* A call that has since written from the middle on took the padding.  */
  unsigned padding = -zzan_token_boundary (first.token) % REZZAN_WORD;
  uintptr_t middle = first.word - padding;
  if (middle < object->start
      || (!(hit->written_end && hit->address < first.word)
	  && !padded_p (middle, min_size (first.word, end))))
    return false;

  fault->error = ZZAN_CONTAINER_OVERFLOW;
  fault->address = hit->address;
  fault->middle = middle;

  /* A new element may have changed the token's kind.  */
  fault->vector = (own_token
		   ? (zzan_token_kind (first.token) == REZZAN_KIND_VECTOR_END
		      || !zzan_stashed_near_p (first.word))
		   : object->storage == ZZAN_HEAP_BLOCK);

  /* Another allocator leaves the poison of a vector that is freed unseen.  */
  return !fault->vector || object->storage != ZZAN_NO_OBJECT;
}
