/* Make fewer calls of `use'.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_PRUNE_H
#define REZZAN_UNINIT_PRUNE_H

/* Delete FUN's uses of values that are known to be set, and move out of a loop
   those that only its first round needs.  */
void prune_uses (function *fun);

/* Make one call for each run of FUN's uses that belong to the same line, and
   keep any from being a tail call, which a report could not name.  */
void merge_uses (function *fun);

#endif /* REZZAN_UNINIT_PRUNE_H */
