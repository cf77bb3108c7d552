/* Leave out the checks that cannot fail, and gather the rest in groups.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_PRUNE_H
#define REZZAN_PRUNE_H

#include "checks/access.h"

/* The accesses that one filter covers.  They have the same base and index,
   and if the first is made then so are all.  */

struct check_group
{
  std::vector<memory_access> accesses;

  /* The loop before which they are checked, or null for just before the
     first.  */
  class loop *hoisted_from;
};

/* Return the checks that FUN needs.  */
std::vector<check_group> plan_checks (function *fun);

#endif /* REZZAN_PRUNE_H */
