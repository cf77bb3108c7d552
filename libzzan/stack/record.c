/* Read the records of guarded frames and `alloca' blocks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "stack/record.h"

#include "base/kernel.h"
#include "base/text.h"
#include "base/token.h"
#include "process/modules.h"
#include "process/threads.h"

/* Return the descriptor in HEADER, or null if there is none.  */

static const struct rezzan_frame *
descriptor_of (const struct rezzan_frame_header *header)
{
  uintptr_t address = (header->sealed
		       ^ zzan_token ((uintptr_t) header, REZZAN_KIND_STACK, 0));
  const struct rezzan_frame *frame = (const struct rezzan_frame *) address;
  if (address % _Alignof (struct rezzan_frame) != 0
      || !zzan_find_checked_module (address)
      || frame->magic != REZZAN_FRAME_MAGIC)
    return NULL;
  return frame;
}

/* Complete RECORD, a function's, for the variable nearest to ADDRESS.
   Return false if its header is not whole.  */

static bool
read_variables (struct zzan_frame_record *record, uintptr_t address)
{
  const struct rezzan_frame *frame = descriptor_of (record->header);
  if (!frame)
    return false;

  uintptr_t home = (uintptr_t) record->header;
  const struct rezzan_variable *v = (const void *) (frame + 1);
  record->first = home + v->offset;
  record->end = home + frame->size;

  const char *function = (const char *) (v + frame->count), *name = function;
  size_t nearest = SIZE_MAX;
  for (uint32_t i = 0; i < frame->count; i++, v++)
    {
      name = zzan_next_string (name);
      size_t distance = zzan_distance (address, home + v->offset, v->size);
      if (distance < nearest)
	{
	  nearest = distance;
	  record->object = (struct zzan_object) {
	    .storage = ZZAN_LOCAL, .start = home + v->offset, .size = v->size,
	    .name = name, .place = function, .line = v->line
	  };
	}
    }
  return true;
}

/* Likewise for the RECORD of an `alloca' block.  */

static bool
read_alloca (struct zzan_frame_record *record)
{
  uintptr_t home = (uintptr_t) record->header;
  size_t size
    = record->header->sealed ^ zzan_token (home, REZZAN_KIND_ALLOCA, 0);
  record->first = home + REZZAN_FIRST_OBJECT;
  record->end = record->first + size + REZZAN_ALLOCA_RIGHT;
  record->object = (struct zzan_object) {
    .storage = ZZAN_ALLOCA_BLOCK, .start = record->first, .size = size
  };
  return size < REZZAN_MAX_FRAME;
}

bool
zzan_read_frame_record (uint64_t token, uintptr_t word, uintptr_t address,
			struct zzan_frame_record *record)
{
  uintptr_t home = zzan_token_home (token, word);
  if (!zzan_token_like_p (token) || !zzan_frame_token_p (token)
      || home % REZZAN_FRAME_ALIGN != 0 || address < home
      || !zzan_readable_near_p (home, word))
    return false;

  record->header = (const struct rezzan_frame_header *) home;
  return ((zzan_token_kind (token) == REZZAN_KIND_ALLOCA
	   ? read_alloca (record) : read_variables (record, address))
	  && address < record->end);
}

uintptr_t
zzan_redzone_after_local (uintptr_t address)
{
  struct zzan_frame_record record;
  uintptr_t before = address - REZZAN_WORD;
  if (address % REZZAN_FRAME_ALIGN != 0
      || zzan_token_like_p (*(zzan_word *) address)
      || !zzan_read_frame_record (*(zzan_word *) before, before, address,
				  &record)
      || record.object.start != address)
    return 0;
  uintptr_t word = align_up (address + record.object.size, REZZAN_WORD);
  return (zzan_on_own_stack_p (word) && zzan_token_like_p (*(zzan_word *) word)
	  ? word : 0);
}
