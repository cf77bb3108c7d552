/* Read the records of guarded frames and `alloca' blocks.

   Nothing here says whether a frame is still alive.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_STACK_RECORD_H
#define ZZAN_STACK_RECORD_H

#include "rezzan-abi.h"
#include "base/object.h"

/* A record, and the object in it that is nearest to some address.  */

struct zzan_frame_record
{
  const struct rezzan_frame_header *header;
  uintptr_t first;		/* The start of its first object.  */
  uintptr_t end;		/* Of its last redzone.  */
  struct zzan_object object;
};

/* TOKEN is or was at WORD, which can be read.  If it names a header that is
   whole, of a record that holds ADDRESS, describe that in *RECORD and return
   true.  */
bool zzan_read_frame_record (uint64_t token, uintptr_t word, uintptr_t address,
			     struct zzan_frame_record *record);

/* If a guarded variable starts at ADDRESS, on the live part of the
   thread's own stack, return the first word of the redzone after it, and
   otherwise 0.  */
uintptr_t zzan_redzone_after_local (uintptr_t address);

#endif /* ZZAN_STACK_RECORD_H */
