/* The processes that fork twins.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_KEEPER_H
#define ZZAN_TWINS_KEEPER_H

#include <linux/futex.h>

#include "twins/board.h"

/* Fork the epoch's first keeper, and return true once it is ready.  This also
   returns, with true, in each twin.  */
bool zzan_start_keeper (void);

/* Turn the follower into the keeper at DESK.  This returns in each of its
   checkers, once for each run.  */
void zzan_become_keeper (struct zzan_desk *desk);

/* Wait until DESK has a keeper, or the follower has ended without becoming one;
   and return whether it has.  */
bool zzan_await_keeper (const struct zzan_desk *desk);

/* Have the keeper at DESK fork a twin for ROLE, in place of any that it has.  */
void zzan_order (struct zzan_desk *desk, enum zzan_role role);

/* Likewise, and return how that ends.  */
enum zzan_outcome zzan_run_twin (struct zzan_desk *desk, enum zzan_role role);

/* Return true while the keeper at DESK has a twin.  */

static inline bool
zzan_busy_p (const struct zzan_desk *desk)
{
  return (ZZAN_LOAD (desk->ordered) != ZZAN_LOAD (desk->done)
	  && !(ZZAN_LOAD (desk->pulse) & FUTEX_OWNER_DIED));
}

/* Return how that twin has ended, if it has.  */

static inline enum zzan_outcome
zzan_outcome_at (const struct zzan_desk *desk)
{
  return zzan_busy_p (desk) ? ZZAN_PENDING : desk->outcome;
}

/* End the twin at DESK, if there is one.  */
void zzan_cancel (struct zzan_desk *desk);

/* End the first keeper and all its twins.  */
void zzan_dismiss_keeper (void);

/* In a twin, fork another for ROLE.  Return ZZAN_PENDING in that, and here how it
   ends.  */
enum zzan_outcome zzan_fork_twin (enum zzan_role role);

/* This checker has agreed with the whole of a run.  Rewind it for the next, or end
   it.  */
void zzan_end_check (void) __attribute__ ((noreturn));

void zzan_end_twin (enum zzan_outcome outcome) __attribute__ ((noreturn));

#endif /* ZZAN_TWINS_KEEPER_H */
