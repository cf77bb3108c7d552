/* Keep twins from having any effect outside themselves.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_ISOLATION_H
#define ZZAN_TWINS_ISOLATION_H

#include "base/compiler.h"

/* Cut off this new keeper, and so all its twins; and return true if that works.
   It may have been forked under a DEBUGGER.  */
bool zzan_isolate (bool debugger);

#endif /* ZZAN_TWINS_ISOLATION_H */
