/* The start and the end of an epoch, in the real process.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_EPOCH_H
#define ZZAN_TWINS_EPOCH_H

#include "twins/board.h"

/* Why there is no verdict on a part of the run.  */

enum zzan_gap
{
  ZZAN_NO_GAP,
  ZZAN_THREADS,
  ZZAN_FORKED,
  ZZAN_INTERRUPTED,
  ZZAN_UNKNOWN_CALL,
  ZZAN_FOREIGN_SYSCALL,
  ZZAN_LOG_FULL,
  ZZAN_UNREPEATABLE,
  ZZAN_REPORTED,
  ZZAN_SANDBOX,
  ZZAN_NO_PROC,
  ZZAN_STATIC_LINK,
  ZZAN_NO_PATCHES,
  ZZAN_NO_KEEPER
};

/* Start an epoch, and return true if that works.  This also returns, with true,
   in each twin.  */
bool zzan_start_epoch (void);

/* Likewise, unless the last attempt was too recent.  */
bool zzan_consider_epoch (void);

/* End the epoch, if there is one, and say that this leaves GAP.  CALL is the
   number of an unknown one.  */
void zzan_end_epoch (enum zzan_gap gap, long call);

/* Likewise, because a twin has gone another way, and had OUTCOME if it has
   ended.  */
void zzan_lose_twin (enum zzan_outcome outcome);

/* End the epoch and start no other, because the program is entering a sandbox.
   That may forbid our system calls, or not survive the end of a keeper.  */
void zzan_enter_sandbox (void);

/* Say that there is GAP, unless one has been told of.  */
void zzan_note_gap (enum zzan_gap gap, long call);

/* The process is about to end; or to be replaced, unless it EXITS.  */
void zzan_end_last_epoch (bool exits);

/* Put off further epochs as if MILLISECONDS had not passed.  */
void zzan_charge_epochs (long milliseconds);

/* Return true if the caller is the real process's first thread.  */
bool zzan_own_thread_p (void);

/* The epoch goes on in this process's children, whose CPU time starts at 0.  */
void zzan_bequeath_epoch (void);

/* Return ample seconds of CPU time for a twin to replay the epoch so far.  */
long zzan_replay_seconds (void);

#endif /* ZZAN_TWINS_EPOCH_H */
