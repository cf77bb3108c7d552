/* What each process knows of its own part among the twins.

   An epoch lasts from the fork of a keeper, which stays as the process then was,
   until the leader does something that cannot be replayed.  Every twin is a fork
   of the keeper.  Within an epoch, uses and fills are numbered from 0.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_STATE_H
#define ZZAN_TWINS_STATE_H

#include "twins/twins.h"

enum zzan_role
{
  /* The real process.  */
  ZZAN_ALONE,			/* It is between epochs.  */
  ZZAN_LEADER,			/* It compares each value with the follower's.  */
  ZZAN_RECORDER,		/* Under a fuzzer, it logs digests of them.  */

  /* Its twins.  */
  ZZAN_FOLLOWER,		/* It sends its values to the leader.  */
  ZZAN_CHECKER,			/* It compares them with the digests.  */
  ZZAN_WITNESS,			/* The rest hold an inquest.  */
  ZZAN_DETECTIVE,
  ZZAN_PROBE
};

/* A number that no use or fill has.  */
#define ZZAN_NEVER UINT64_MAX

extern struct zzan_state
{
  enum zzan_role role;
  int thread;			/* The id of the real process's first.  */
  unsigned held;		/* Unless 0, nothing counts and nothing starts.  */

  uint64_t *window;		/* Where the window starts.  */
  uint64_t uses;		/* How many came before that.  */
  uint64_t position;		/* How much of the log is behind us.  */

  uint64_t fills;
  uint64_t invert_from;		/* The first fill that gets the other pattern.  */
  uint64_t stop_at;		/* The one before which a detective sets to work.  */

  bool sees_shared_memory;	/* A twin has some that it may only read.  */

  void (*report) (const struct zzan_unset_use *);
} zzan_state ZZAN_HIDDEN;

/* Return true in a twin, and false in the real process.  */

static inline bool
zzan_twin_p (void)
{
  return zzan_state.role >= ZZAN_FOLLOWER;
}

/* Return the number of uses so far.  */

static inline uint64_t
zzan_uses (void)
{
  return zzan_state.uses + (zzan_window.next - zzan_state.window);
}

/* Let the next COUNT uses go to VALUES, or be compared with those if they are a
   TWINS.  With none, the next use takes the slow path.  */

static inline void
zzan_open_window (uint64_t *values, size_t count, bool twins)
{
  zzan_state.uses = zzan_uses ();
  zzan_state.window = values;
  zzan_window = (struct zzan_window) { values, values + count, twins };
}

static inline void
zzan_close_window (void)
{
  zzan_open_window (NULL, 0, false);
}

#endif /* ZZAN_TWINS_STATE_H */
