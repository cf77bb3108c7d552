/* The life of a child that runs many inputs.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_CHILD_H
#define ZZAN_REWIND_CHILD_H

#include "rewind/ledger.h"

#include <ucontext.h>

/* Take a checkpoint in this new child, which has CHANNELS.  This returns once
   for each input.  */
void zzan_start_rewinding (const struct zzan_channels *channels);

/* Return true until the child has given up.  */
bool zzan_rewinding_p (void);

/* The program exits with STATUS.  Start the next run, or really exit.  This
   returns only if the child has given up.  */
void zzan_end_run (int status);

/* For CAUSE, become a child like any other for the rest of this run.  CONTEXT
   is what the calling signal handler interrupted, or null.  */
void zzan_give_up (int cause, ucontext_t *context);

#endif /* ZZAN_REWIND_CHILD_H */
