/* Twins under a fuzzer's fork server.

   The server's epoch goes on in each of its children, whether forked or rewound.
   The follower stays behind at the server, as a second keeper.  A child does not
   wait for a twin: it logs digests of its values, and when it is done, a checker
   from that keeper replays the log.  A checker that agrees is rewound for the next
   run.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/fuzzing.h"

#include "rezzan-abi.h"
#include "twins/epoch.h"
#include "twins/inquest.h"
#include "twins/keeper.h"
#include "twins/log.h"

/* The most runs that go unchecked after one with no verdict.  */
#define LONGEST_PAUSE 63

/* Whether the server has been here before, and has a keeper.  */
static bool prepared, served;

/* Where the log of each run starts, and the number of its first fill.  */
static uint64_t first_position, first_fill;

void
zzan_verify_run (void)
{
  struct zzan_board *board = ZZAN_BOARD;
  if (board->runs_to_skip)
    {
      board->runs_to_skip--;
      return;
    }

  zzan_end_event (zzan_begin_event (ZZAN_EVENT_END, 0));
  board->inquest.count = 0;
  zzan_state.held++;
  bool rewound = ZZAN_LOAD (board->server.twin) > 0;
  enum zzan_outcome outcome = zzan_run_twin (&board->server, ZZAN_CHECKER);

  /* An earlier run may have left a signal's handler in it, say.  */
  if (outcome != ZZAN_AGREED && rewound)
    outcome = zzan_run_twin (&board->server, ZZAN_CHECKER);
  zzan_state.held--;

  /* An inquest that comes to nothing costs many runs.  */
  if (outcome == ZZAN_AGREED || zzan_hold_inquest (&board->server, first_fill))
    board->pause = 0;
  else
    {
      board->runs_to_skip = board->pause;
      board->pause = min_size (2 * board->pause + 1, LONGEST_PAUSE);
    }
}

/* In the server, mark its place in the log, and wait for the follower to get there.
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
  zzan_state.role = ZZAN_RECORDER;
}

int
zzan_serve_with_twins (int (*make_child) (void), int requests, int answers)
{
  if (!prepared)
    {
      prepare_server ();
      zzan_close_window ();
      zzan_state.held++;
    }

  /* A twin only runs the handlers for `fork', to get a child's state.  */
  int child = (zzan_twin_p () ? make_child ()
	       : REZZAN_ABI_NAME (serve) (make_child, requests, answers));
  if (child != 0)
    return child;
  if (zzan_state.role == ZZAN_FOLLOWER)
    zzan_become_keeper (&ZZAN_BOARD->server);
  zzan_state.held--;
  if (served)
    begin_run ();
  return 0;
}
