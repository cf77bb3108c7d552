/* The log, in which the real process writes what its twins cannot know.

   Each event is followed by the pieces of memory that it has written.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_LOG_H
#define ZZAN_TWINS_LOG_H

#include "twins/state.h"

/* An event is a system call, by its number, or one of these.  */

enum
{
  ZZAN_EVENT_BYTES = -1,	/* The program has declared some to be set.  */
  ZZAN_EVENT_WORD = -2,		/* Or a value, which is the result.  */
  ZZAN_EVENT_BATCH = -3,	/* A recorder has used ZZAN_BATCH more values.  */
  ZZAN_EVENT_SERVER = -4,	/* The fork server is about to fork.  */
  ZZAN_EVENT_END = -5		/* A recorder's run is over.  */
};

struct zzan_event
{
  int32_t kind;
  uint32_t size;		/* With its pieces.  */
  int64_t result;
  uint64_t uses;		/* How many came before it.  */
  uint64_t digest;		/* In a recorder, of those since the last.  */
  uint64_t mapped;		/* The size of a segment of shared memory.  */
};

/* Start an event of KIND with RESULT, and return it.  This and the next two
   do nothing once the log is full, and then end the epoch.  */
struct zzan_event *zzan_begin_event (int kind, long result);

/* Add to *EVENT a piece of SIZE bytes for START, and return where to put those,
   or null.  */
void *zzan_add_piece (struct zzan_event **event, uintptr_t start, size_t size);

/* Likewise, and put there what START holds now, unless that is null.  */
void zzan_add_output (struct zzan_event **event, uintptr_t start, size_t size);

/* Let the twins see EVENT.  */
void zzan_end_event (struct zzan_event *event);

/* In a twin, return the next event.  */
const struct zzan_event *zzan_peek_event (void);

/* Likewise, and move past it.  It must be of KIND.  */
const struct zzan_event *zzan_take_event (int kind);

/* Return the bytes of EVENT's first piece if that is for the address 0, or else
   null.  */
const void *zzan_event_note (const struct zzan_event *event);

/* Write the pieces of EVENT to their places.  */
void zzan_apply_event (const struct zzan_event *event);

#endif /* ZZAN_TWINS_LOG_H */
