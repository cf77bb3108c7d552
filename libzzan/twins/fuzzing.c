/* Twins under a fuzzer's fork server.

   The server's epoch goes on in each of its children, whether forked or rewound.
   The follower stays behind at the server, as a second keeper.  A child does not
   wait for a twin: it logs digests of its values, and when it is done, a checker
   from that keeper replays the log.

   A checker costs a fork, which is more than a rewound run.  So there is one for
   each run of a new kind, and for a sample of the rest.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/fuzzing.h"

#include "rezzan-abi.h"
#include "process/options.h"
#include "twins/epoch.h"
#include "twins/inquest.h"
#include "twins/keeper.h"
#include "twins/log.h"
#include "twins/values.h"

/* The fuzzer's map of edges, if the program counts them.  */
static const uint8_t *edges;
static size_t edge_count;

/* Whether the server has been here before, and has a keeper.  */
static bool prepared, served;

/* Where the log of each run starts, and the number of its first fill.  */
static uint64_t first_position, first_fill;

/* Return a digest of the set of edges that this run has taken.  */

static uint64_t
digest_edges (void)
{
  typedef zzan_any_word word;
  uint64_t digest = 0;
  for (size_t i = 0; i < edge_count; i += sizeof (word))
    if (i + sizeof (word) > edge_count || *(const word *) (edges + i))
      for (size_t j = i; j < min_size (i + sizeof (word), edge_count); j++)
	if (edges[j])
	  digest = zzan_mix (digest, j + 1);
  return digest;
}

/* Return what kind of run this is.  A short input leaves the rest of its buffer
   unset without taking another edge, so the length counts too: exactly up to 15,
   and then by its four highest bits.  */

static uint64_t
kind_of_run (void)
{
  uint64_t length = zzan_state.bytes_read;
  int dropped = length < 16 ? 0 : 60 - __builtin_clzl (length);
  return zzan_mix (digest_edges (), (length >> dropped << dropped) + 1);
}

void
zzan_verify_run (void)
{
  struct zzan_board *board = ZZAN_BOARD;
  uint64_t kind = kind_of_run ();
  uint64_t *checked = &board->checked[kind % ARRAY_SIZE (board->checked)];
  if (edges && *checked == kind && ++board->unchecked < zzan_options.uninit_interval)
    return;
  board->unchecked = 0;

  zzan_end_event (zzan_begin_event (ZZAN_EVENT_END, 0));
  board->inquest.count = 0;
  zzan_state.held++;
  enum zzan_outcome outcome = zzan_run_twin (&board->server, ZZAN_CHECKER);
  zzan_state.held--;

  /* A kind of run that has had an error is always checked from then on, so that
     the error shows again when the fuzzer repeats the input.  */
  bool guilty = *checked == ~kind;
  *checked = ~kind;
  if ((outcome == ZZAN_AGREED || !zzan_hold_inquest (&board->server, first_fill))
      && !guilty)
    *checked = kind;
}

/* In the server, mark its place in the log, and have the follower stay there.
   This returns in each twin too.  */

static void
prepare_server (void)
{
  prepared = true;
  if (zzan_state.role == ZZAN_ALONE && !zzan_start_epoch ())
    return;
  if (zzan_twin_p ())
    {
      zzan_take_event (ZZAN_EVENT_SERVER);
      if (zzan_state.role == ZZAN_FOLLOWER)
	zzan_become_keeper (&ZZAN_BOARD->server);
      return;
    }

  zzan_end_event (zzan_begin_event (ZZAN_EVENT_SERVER, 0));
  served = zzan_state.role == ZZAN_LEADER && zzan_await_keeper (&ZZAN_BOARD->server);
  if (served)
    {
      zzan_state.role = ZZAN_ALONE;
      zzan_close_window ();
      first_position = zzan_state.position;
      first_fill = zzan_state.fills;
      zzan_bequeath_epoch ();
    }
  else
    zzan_lose_twin (zzan_outcome_at (&ZZAN_BOARD->first));
}

/* In a child of the server, start to record.  */

static void
begin_run (void)
{
  /* The fuzzer may have killed the last child while a twin was at work.  */
  zzan_cancel (&ZZAN_BOARD->server);
  zzan_cancel (&ZZAN_BOARD->first);
  ZZAN_BOARD->logged = first_position;
  zzan_state.bytes_read = 0;
  zzan_state.role = ZZAN_RECORDER;
}

int
zzan_serve_with_twins (int (*make_child) (void), int requests, int answers,
		       const uint8_t *map, size_t map_size)
{
  if (!prepared)
    {
      edges = map;
      edge_count = map_size;
      prepare_server ();
      zzan_close_window ();
      zzan_state.held++;
    }

  /* A twin only runs the handlers for `fork', to get a child's state.  */
  int child = (zzan_twin_p () ? make_child ()
	       : REZZAN_ABI_NAME (serve) (make_child, requests, answers));
  if (child != 0)
    return child;
  zzan_state.held--;
  if (served)
    begin_run ();
  return 0;
}
