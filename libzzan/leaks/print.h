/* The text of a report of leaks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_PRINT_H
#define ZZAN_LEAKS_PRINT_H

#include "leaks/groups.h"

/* Report GROUPS, and list the suppressions that have been used.  If there is no
   group, do just the latter.  */
void zzan_print_leaks (struct zzan_array *groups);

#endif /* ZZAN_LEAKS_PRINT_H */
