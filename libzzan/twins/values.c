/* What becomes of the values that are used, in each role.

   The follower runs ahead as far as its next system call, and stores its values
   in a ring.  The leader waits for each, so it is still at a use when it finds
   that the values differ.  Under a fuzzer that would cost two switches of
   process for each system call; see fuzzing.c for what is done instead.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/values.h"

#include "base/kernel.h"
#include "twins/board.h"
#include "twins/epoch.h"
#include "twins/inquest.h"
#include "twins/keeper.h"
#include "twins/log.h"

/* The ring is handed over in parts of this many values.  */
#define PART (ZZAN_RING / 8)

/* How many seconds the follower may take for a step, beyond a multiple of what
   the leader has taken for all of its own.  */
#define PATIENCE 10

struct zzan_window zzan_window;

/* For values that nobody else reads.  */
static uint64_t batch[ZZAN_BATCH] ZZAN_RARE_ARRAY;

uint64_t
zzan_digest_words (const void *start, size_t count)
{
  /* Four sums at once keep the multiplier busy.  */
  const zzan_any_word *words = start;
  uint64_t a = 0, b = 0, c = 0, d = 0;
  size_t i = 0;
  for (; i + 4 <= count; i += 4)
    {
      a = zzan_mix (a, words[i]);
      b = zzan_mix (b, words[i + 1]);
      c = zzan_mix (c, words[i + 2]);
      d = zzan_mix (d, words[i + 3]);
    }
  if (i)
    a = zzan_mix (zzan_mix (zzan_mix (zzan_mix (0, a), b), c), d);
  for (; i < count; i++)
    a = zzan_mix (a, words[i]);
  return a;
}

uint64_t
zzan_take_digest (void)
{
  /* A signal's handler may have closed the window in the middle of a use, which
     then moved on all the same.  */
  const uint64_t *values = zzan_state.window;
  size_t count = values ? min_size (zzan_window.next - values, ZZAN_BATCH) : 0;
  uint64_t digest = zzan_digest_words (values, count);
  zzan_close_window ();
  return digest;
}

void
zzan_pass_bytes (const void *start, size_t size)
{
  size_t whole = align_down (size, sizeof (uint64_t));
  uint64_t rest = 0;
  for (size_t i = whole; i < size; i++)
    rest = rest << 8 | ((const uint8_t *) start)[i];
  zzan_pass_value (zzan_mix (zzan_digest_words (start, size / sizeof (uint64_t)),
			     rest));
}

/* Return the place in the ring for the next use, and how many follow it in its
   part.  */

static uint64_t *
ring_place (void)
{
  return ZZAN_BOARD->ring + zzan_uses () % ZZAN_RING;
}

static size_t
rest_of_part (void)
{
  return PART - zzan_uses () % PART;
}

/* Return true if the follower is at most *DATA values ahead.  */

static bool
near_p (const void *data)
{
  return zzan_uses () - ZZAN_LOAD (ZZAN_BOARD->compared) <= *(const size_t *) data;
}

/* In the follower, publish the values so far, and open a window for more.  */

static void
send_values (void)
{
  ZZAN_STORE_NOW (ZZAN_BOARD->sent, zzan_uses ());
  zzan_ring (&ZZAN_BOARD->leaders_bell);
  if (!near_p (&(size_t) { ZZAN_RING - PART }))
    zzan_await (&ZZAN_BOARD->twins_bell, near_p, &(size_t) { ZZAN_RING / 2 }, 0);
  zzan_open_window (ring_place (), rest_of_part (), false);
}

/* Return true if the follower waits for an event that has not happened.  */

static bool
follower_starved_p (void)
{
  return ZZAN_LOAD (ZZAN_BOARD->starved) > zzan_state.position;
}

/* Return true if the leader has nothing more to wait for.  */

static bool
follower_answered_p (const void *unused UNUSED)
{
  return (ZZAN_LOAD (ZZAN_BOARD->sent) > zzan_uses () || follower_starved_p ()
	  || !zzan_busy_p (&ZZAN_BOARD->first) || zzan_state.role != ZZAN_LEADER);
}

/* In the leader, open a window on the follower's next values, or else end the
   epoch.  */

static void
receive_values (void)
{
  ZZAN_STORE_NOW (ZZAN_BOARD->compared, zzan_uses ());
  if (ZZAN_LOAD (ZZAN_BOARD->sent) - zzan_uses () <= ZZAN_RING / 2)
    zzan_ring (&ZZAN_BOARD->twins_bell);
  if (!zzan_await (&ZZAN_BOARD->leaders_bell, follower_answered_p, NULL, 1))
    zzan_await (&ZZAN_BOARD->leaders_bell, follower_answered_p, NULL,
		PATIENCE + zzan_replay_seconds ());
  if (zzan_state.role != ZZAN_LEADER)
    return;

  /* A follower that has crashed or hangs has not published its last values,
     which may show why.  */
  bool starved = follower_starved_p ();
  uint64_t sent = ZZAN_LOAD (ZZAN_BOARD->sent), uses = zzan_uses ();
  if (sent > uses)
    zzan_open_window (ring_place (), min_size (sent - uses, rest_of_part ()), true);
  else if (sent == uses && !starved)
    zzan_open_window (ring_place (), rest_of_part (), true);
  else
    zzan_lose_twin (zzan_outcome_at (&ZZAN_BOARD->first));
}

/* The leader uses VALUE, which is past its window or is not the follower's.  */

static void
compare (uint64_t value)
{
  /* This may be the child of a `vfork', or of a `clone' that we did not see.  */
  if (!zzan_own_thread_p ())
    return;
  if (zzan_window.next >= zzan_window.end)
    receive_values ();

  uint64_t *next = zzan_window.next;
  if (zzan_state.role != ZZAN_LEADER || !next)
    return;
  if (*next == value)
    {
      zzan_window.next = next + 1;
      return;
    }

  struct zzan_case *inquest = &ZZAN_BOARD->inquest;
  inquest->first = zzan_uses ();
  inquest->count = 1;
  inquest->values[0] = *next;
  batch[0] = value;
  inquest->digest = zzan_digest_words (batch, 1);
  zzan_hold_inquest (&ZZAN_BOARD->first, 0);
}

/* In a recorder or a checker, close the window if it is full, and open the next.
   An event closes it too.  */

static void
next_batch (void)
{
  if (zzan_state.role == ZZAN_RECORDER)
    {
      if (zzan_window.next)
	zzan_end_event (zzan_begin_event (ZZAN_EVENT_BATCH, 0));
      if (zzan_state.role == ZZAN_RECORDER)
	zzan_open_window (batch, ZZAN_BATCH, false);
      return;
    }

  /* The last batch is the case for an inquest, even after a crash.  */
  struct zzan_case *inquest = &ZZAN_BOARD->inquest;
  if (zzan_window.next)
    zzan_take_event (ZZAN_EVENT_BATCH);
  const struct zzan_event *end = zzan_peek_event ();
  inquest->first = zzan_uses ();
  inquest->count = min_size (end->uses - inquest->first, ZZAN_BATCH);
  inquest->digest = end->digest;
  zzan_open_window (inquest->values, ZZAN_BATCH, false);
}

void
zzan_pass_value_slowly (uint64_t value)
{
  if (zzan_state.role == ZZAN_ALONE || zzan_state.held)
    return;
  switch (zzan_state.role)
    {
    case ZZAN_LEADER:
      return compare (value);

    case ZZAN_FOLLOWER:
      send_values ();
      break;

    case ZZAN_RECORDER:
    case ZZAN_CHECKER:
      next_batch ();
      break;

    default:
      zzan_open_window (batch, min_size (zzan_testify (value), ZZAN_BATCH), false);
      break;
    }

  uint64_t *next = zzan_window.next;
  if (next && next < zzan_window.end)
    {
      *next = value;
      zzan_window.next = next + 1;
    }
}
