/* The statements that a check must not be moved across.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_BARRIERS_H
#define REZZAN_CHECKS_BARRIERS_H

/* Return true if memory may turn bad at STMT: it is a call that may free, the end
   of a scope, or synchronization with a thread that may have freed.  */
bool barrier_p (gimple *stmt);

/* Return true if a later access must not be checked before STMT, which
   may have a visible effect or never finish.  */
bool visible_p (gimple *stmt);

#endif /* REZZAN_CHECKS_BARRIERS_H */
