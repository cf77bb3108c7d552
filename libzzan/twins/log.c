/* The log, in which the real process writes what its twins cannot know.

   A signal handler may start an event in the middle of another.  That garbles
   the log, which makes the twins stray, but does the real process no harm.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/log.h"

#include "twins/board.h"
#include "twins/epoch.h"
#include "twins/keeper.h"
#include "twins/values.h"

struct piece
{
  uintptr_t start;
  size_t size;
  char bytes[];
};

/* Return the room that a piece of SIZE bytes takes.  */

static size_t
piece_room (size_t size)
{
  return sizeof (struct piece) + align_up (size, _Alignof (struct piece));
}

/* Return SIZE more bytes of the log, or null.  There is always room left for the
   event that ends a run.  */

static void *
reserve (size_t size, bool last)
{
  uint64_t position = zzan_state.position;
  if (position + size + !last * sizeof (struct zzan_event) > ZZAN_LOG_SIZE)
    return NULL;
  zzan_state.position = position + size;
  return ZZAN_BOARD->log + position;
}

struct zzan_event *
zzan_begin_event (int kind, long result)
{
  struct zzan_event *event = reserve (sizeof *event, kind == ZZAN_EVENT_END);
  if (event)
    *event = (struct zzan_event) {
      kind, sizeof *event, result, zzan_uses (),
      zzan_state.role == ZZAN_RECORDER ? zzan_take_digest () : 0, 0
    };
  return event;
}

void *
zzan_add_piece (struct zzan_event **event, uintptr_t start, size_t size)
{
  if (!*event)
    return NULL;
  struct piece *piece = (size < ZZAN_LOG_SIZE ? reserve (piece_room (size), false)
			 : NULL);
  if (!piece)
    {
      /* What remains of the event still has a digest to give.  */
      (*event)->kind = ZZAN_EVENT_BATCH;
      *event = NULL;
      return NULL;
    }
  *piece = (struct piece) { start, size };
  (*event)->size += piece_room (size);
  return piece->bytes;
}

void
zzan_add_output (struct zzan_event **event, uintptr_t start, size_t size)
{
  void *bytes = start && size ? zzan_add_piece (event, start, size) : NULL;
  if (bytes)
    zzan_copy_upwards (bytes, (const void *) start, size);
}

void
zzan_end_event (struct zzan_event *event)
{
  if (!event)
    return zzan_end_epoch (ZZAN_LOG_FULL, 0);
  ZZAN_STORE_NOW (ZZAN_BOARD->logged, zzan_state.position);

  /* The leader rings anyway before it waits.  After a system call the follower
     had better start now, but the other events come in floods.  */
  if (event->kind >= 0 || event->kind == ZZAN_EVENT_SERVER)
    zzan_ring (&ZZAN_BOARD->twins_bell);
}

static bool
event_ready_p (const void *unused UNUSED)
{
  return ZZAN_LOAD (ZZAN_BOARD->logged) > zzan_state.position;
}

const struct zzan_event *
zzan_peek_event (void)
{
  /* Only the follower can be ahead of the log.  */
  if (!event_ready_p (NULL))
    {
      if (zzan_state.role != ZZAN_FOLLOWER)
	zzan_end_twin (ZZAN_STRAYED);
      ZZAN_STORE_NOW (ZZAN_BOARD->sent, zzan_uses ());
      ZZAN_STORE_NOW (ZZAN_BOARD->starved, zzan_state.position + 1);
      zzan_ring (&ZZAN_BOARD->leaders_bell);
      zzan_await (&ZZAN_BOARD->twins_bell, event_ready_p, NULL, 0);
    }
  return (const void *) (ZZAN_BOARD->log + zzan_state.position);
}

/* Likewise, and move past it.  */

static const struct zzan_event *
next_event (void)
{
  const struct zzan_event *event = zzan_peek_event ();
  zzan_state.position += event->size;
  return event;
}

const struct zzan_event *
zzan_take_event (int kind)
{
  const struct zzan_event *event = next_event ();
  if (zzan_state.role == ZZAN_CHECKER)
    {
      if (event->uses != zzan_uses () || event->digest != zzan_take_digest ())
	zzan_end_twin (ZZAN_DIFFERED);
      if (event->kind == ZZAN_EVENT_END)
	zzan_end_check ();
    }
  else
    while (event->kind == ZZAN_EVENT_BATCH)
      event = next_event ();

  if (event->kind != kind || event->uses != zzan_uses ())
    zzan_end_twin (ZZAN_STRAYED);
  return event;
}

const void *
zzan_event_note (const struct zzan_event *event)
{
  const struct piece *first = (const void *) (event + 1);
  return event->size > sizeof *event && !first->start ? first->bytes : NULL;
}

void
zzan_apply_event (const struct zzan_event *event)
{
  const char *end = (const char *) event + event->size;
  for (const char *next = (const char *) (event + 1); next < end;)
    {
      const struct piece *piece = (const void *) next;

      /* What is the same already may not be writable.  */
      char *to = (char *) piece->start;
      size_t same = 0;
      if (event->kind == ZZAN_EVENT_BYTES)
	while (same < piece->size && to[same] == piece->bytes[same])
	  same++;
      zzan_copy_upwards (to + same, piece->bytes + same, piece->size - same);
      next += piece_room (piece->size);
    }
}

void
zzan_settle (const void *start, size_t size)
{
  if (!zzan_comparing_p ())
    return;
  if (zzan_twin_p ())
    return zzan_apply_event (zzan_take_event (ZZAN_EVENT_BYTES));
  struct zzan_event *event = zzan_begin_event (ZZAN_EVENT_BYTES, 0);
  zzan_add_output (&event, (uintptr_t) start, size);
  zzan_end_event (event);
}

uint64_t
zzan_share_word (uint64_t value)
{
  if (!zzan_comparing_p ())
    return value;
  if (zzan_twin_p ())
    return zzan_take_event (ZZAN_EVENT_WORD)->result;
  zzan_end_event (zzan_begin_event (ZZAN_EVENT_WORD, value));
  return value;
}
