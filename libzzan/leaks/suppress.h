/* Apply the `leak:' suppressions.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_SUPPRESS_H
#define ZZAN_LEAKS_SUPPRESS_H

#include "leaks/groups.h"

/* Read those that only a check for leaks needs.  */
void zzan_leak_suppressions_start (void);

/* Exempt the blocks of each of GROUPS that a suppression matches, and return
   true if there were any.  */
bool zzan_suppress_leaks (const struct zzan_array *groups);

#endif /* ZZAN_LEAKS_SUPPRESS_H */
