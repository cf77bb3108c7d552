/* The turn to report, which one thread at a time has.  It alone may symbolize,
   or print more than a line.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_TURN_H
#define ZZAN_REPORT_TURN_H

#include "base/compiler.h"

/* Call FUNCTION with DATA when the calling thread has the turn, on a large
   stack and with signals blocked.  FUNCTION may call this again.  It takes
   little of the caller's stack, and keeps errno.  */
void zzan_with_turn (void (*function) (void *), void *data);

/* Return true if the calling thread has the turn.  */
bool zzan_own_turn_p (void);

/* The calling thread has the turn and is going to end the process.  Let it
   keep the turn, with signals blocked, when zzan_with_turn returns.  */
void zzan_keep_turn (void);

/* Wait until no other thread is in the middle of a report.  */
void zzan_await_report (void);

#endif /* ZZAN_REPORT_TURN_H */
