/* Decide whether a difference between twins comes from an unset value, and from
   which.

   First a witness replays the epoch with the leader's own pattern.  It must come
   to the leader's value, or something other than the pattern is at work.

   Then a detective looks for the last fill from which on the pattern has to be
   inverted for the value to change.  It does so by bisection: it runs to a fill,
   and forks a probe that inverts the pattern from there.  If the value changes,
   the search goes on from that process, and so the probes get shorter.

   At the end it forks pairs of probes that differ in nothing but the pattern.
   Each pair must repeat the first.  A value that is a matter of chance passes a
   pair at most one time in four.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/inquest.h"

#include <time.h>

#include "base/kernel.h"
#include "base/text.h"
#include "process/options.h"
#include "process/print.h"
#include "twins/epoch.h"
#include "twins/keeper.h"
#include "twins/values.h"

/* There are at least so many pairs, and more while they are quick.  */
#define FEWEST_PAIRS 8
#define MOST_PAIRS 24
#define PAIRS_MILLISECONDS 500

/* After this long, the search for the origin is given up.  */
#define SEARCH_MILLISECONDS 60000

/* The signals that do not wait for the end of an inquest: a user's, and faults.
   The handlers of the others may well jump out of it.  */
#define URGENT_SIGNALS							\
  (ZZAN_SIGNAL_BIT (SIGHUP) | ZZAN_SIGNAL_BIT (SIGINT) | ZZAN_SIGNAL_BIT (SIGQUIT) \
   | ZZAN_SIGNAL_BIT (SIGTERM) | ZZAN_SIGNAL_BIT (SIGTSTP)		\
   | ZZAN_SIGNAL_BIT (SIGBUS) | ZZAN_SIGNAL_BIT (SIGSEGV)		\
   | ZZAN_SIGNAL_BIT (SIGSYS) | ZZAN_SIGNAL_BIT (SIGTRAP))

#define INQUEST (&ZZAN_BOARD->inquest)

/* In a detective: to invert from this fill on is known to change nothing.  */
static uint64_t too_late;

static long search_deadline;

static long
now (void)
{
  return zzan_milliseconds (CLOCK_MONOTONIC);
}

/* Put the program's frames in FRAMES.  */

static void
take_frames (struct zzan_frames *frames)
{
  struct zzan_cursor cursor;
  zzan_cursor_here (&cursor);
  frames->count = zzan_collect_frames (&cursor, frames->pcs);
}

/* The witness has VALUE at USE.  It must have the real process's at all the uses
   of the case: a signal's handler may have set what no twin sees set.  */

static void
witness (uint64_t use, uint64_t value)
{
  size_t index = use - INQUEST->first, count = min_size (INQUEST->count, ZZAN_BATCH);
  if (index >= count)
    zzan_end_twin (ZZAN_AGREED);
  if (INQUEST->use == ZZAN_NEVER && value != INQUEST->values[index])
    {
      INQUEST->use = use;
      INQUEST->value = value;
      INQUEST->fills = zzan_state.fills;
      take_frames (&INQUEST->finding.stack);
    }

  INQUEST->values[index] = value;
  if (index == count - 1)
    zzan_end_twin (INQUEST->use == ZZAN_NEVER ? ZZAN_AGREED
		   : zzan_digest_words (INQUEST->values, count) == INQUEST->digest
		   ? ZZAN_DIFFERED : ZZAN_STRAYED);
}

uint64_t
zzan_testify (uint64_t value)
{
  uint64_t use = zzan_uses ();
  uint64_t target = zzan_state.role == ZZAN_WITNESS ? INQUEST->first : INQUEST->use;
  if (use < target)
    return target - use;
  if (zzan_state.role != ZZAN_WITNESS)
    {
      INQUEST->probed = value;
      zzan_end_twin (value == INQUEST->value ? ZZAN_AGREED : ZZAN_DIFFERED);
    }
  witness (use, value);
  return 1;
}

/* Fork a probe that inverts the pattern from here on, if INVERTED.  Return
   ZZAN_PENDING in that, and here how it ends.  */

static enum zzan_outcome
probe (bool inverted)
{
  enum zzan_outcome outcome = zzan_fork_twin (ZZAN_PROBE);
  if (outcome == ZZAN_PENDING && inverted)
    zzan_state.invert_from = zzan_state.fills;
  return outcome;
}

/* Have children narrow the search down to this fill, unless time runs out.  One
   that finds a later fill to suffice finishes the job.  Return false in them.  */

static bool
bisect (void)
{
  uint64_t here = zzan_state.fills;
  while (too_late - here > 1 && now () < search_deadline)
    {
      uint64_t middle = here + (too_late - here) / 2;
      enum zzan_outcome outcome = zzan_fork_twin (ZZAN_DETECTIVE);
      if (outcome == ZZAN_PENDING)
	{
	  zzan_state.stop_at = middle;
	  return false;
	}
      if (outcome != ZZAN_AGREED)
	zzan_end_twin (outcome);
      too_late = middle;
    }
  return true;
}

/* End this detective unless pairs of probes have the witness's value and CHANGED,
   time after time.  Return false in those.  */

static bool
confirm (uint64_t changed)
{
  long deadline = now () + PAIRS_MILLISECONDS;
  for (int i = 0; i < 2 * MOST_PAIRS && (i < 2 * FEWEST_PAIRS || now () < deadline);
       i++)
    {
      /* Vary the order, lest a value that merely alternates pass.  */
      bool inverted = __builtin_parity (i);
      enum zzan_outcome outcome = probe (inverted);
      if (outcome == ZZAN_PENDING)
	return false;
      if (outcome != (inverted ? ZZAN_DIFFERED : ZZAN_AGREED)
	  || (inverted && INQUEST->probed != changed))
	zzan_end_twin (ZZAN_STRAYED);
    }
  return true;
}

void
zzan_investigate (enum zzan_supply source, size_t size, const char *name)
{
  if (!too_late)
    {
      too_late = INQUEST->fills;
      search_deadline = INQUEST->wants_origin ? now () + SEARCH_MILLISECONDS : 0;
    }

  enum zzan_outcome outcome = probe (true);
  if (outcome == ZZAN_PENDING)
    return;
  if (outcome != ZZAN_DIFFERED)
    zzan_end_twin (ZZAN_AGREED);
  uint64_t changed = INQUEST->probed;
  if (!bisect () || !confirm (changed))
    return;

  struct zzan_origin *origin = &INQUEST->finding.origin;
  *origin = (struct zzan_origin) { .source = source, .size = size };
  if (too_late - zzan_state.fills == 1)
    take_frames (&origin->stack);
  if (name)
    zzan_copy_upwards (origin->name, name,
		       min_size (zzan_text_length (name), sizeof origin->name - 1));
  zzan_end_twin (ZZAN_CONVICTED);
}

/* Return true if a detective who starts at the fill FIRST convicts.  */

static bool
detect (uint64_t first)
{
  INQUEST->first_suspect = first;
  return (first < INQUEST->fills
	  && zzan_run_twin (&ZZAN_BOARD->first, ZZAN_DETECTIVE) == ZZAN_CONVICTED);
}

/* Return true if the board's case holds.  LIKELY is as for zzan_hold_inquest.  */

static bool
convict (uint64_t likely)
{
  INQUEST->use = ZZAN_NEVER;
  INQUEST->wants_origin = (zzan_options.malloc_context_size
			   && !zzan_print_discarded_p ());
  return (zzan_run_twin (&ZZAN_BOARD->first, ZZAN_WITNESS) == ZZAN_DIFFERED
	  && (detect (likely) || (likely && detect (0))));
}

/* As zzan_hold_inquest, but with signals blocked.  */

static bool
hold_quietly (struct zzan_desk *desk, uint64_t likely)
{
  enum zzan_outcome outcome = zzan_outcome_at (desk);
  long start = now ();
  zzan_close_window ();
  zzan_state.held++;
  bool convicted = convict (likely);
  zzan_state.held--;

  /* If the program goes on, let it have most of the time.  */
  zzan_charge_epochs (4 * (now () - start));
  if (!convicted)
    {
      zzan_lose_twin (outcome);
      return false;
    }

  /* A leader is still at the use.  */
  struct zzan_unset_use *finding = &INQUEST->finding;
  finding->stack.count = (zzan_state.role == ZZAN_LEADER ? 0
			  : min_size (finding->stack.count, ZZAN_MAX_FRAMES));
  zzan_suspend_twins ();
  zzan_state.report (finding);
  zzan_resume_twins ();
  return true;
}

bool
zzan_hold_inquest (struct zzan_desk *desk, uint64_t likely)
{
  /* A handler may have ended the epoch just now.  */
  uint64_t mask = zzan_mask_signals (SIG_BLOCK, ~URGENT_SIGNALS);
  bool reported = zzan_state.role != ZZAN_ALONE && hold_quietly (desk, likely);
  zzan_mask_signals (SIG_SETMASK, mask);
  return reported;
}
