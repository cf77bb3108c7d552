/* Log the real process's system calls, and replay them in its twins.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_CALLS_H
#define ZZAN_TWINS_CALLS_H

#include "base/kernel.h"

/* Return true if zzan_relay must see the call with NUMBER.  */
bool zzan_relayed_p (long number);

/* Make or replay CALL, put its result in place of its number, and return true.
   Or, if it MAY_DECLINE, return false: the caller must then make it.  */
bool zzan_relay (struct zzan_syscall *call, bool may_decline);

#endif /* ZZAN_TWINS_CALLS_H */
