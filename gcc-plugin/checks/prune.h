/* Leave out the checks that cannot fail, and gather the rest in groups.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_PRUNE_H
#define REZZAN_PRUNE_H

#include "checks/access.h"
#include "checks/versions.h"

/* The accesses that one filter covers.  They have the same base and index,
   and if the first is made then so are all.  */

struct check_group
{
  std::vector<memory_access> accesses;

  /* The loop before which they are checked, or null for just before the
     first.  */
  class loop *hoisted_from;

  /* They work through a buffer in a loop, so data full of TAG would send turn
     after turn to the slow path.  */
  bool streaming;
};

/* Return true if a check in FUN may come before its turn.  */
bool may_reorder_p (function *fun);

/* Return the checks that FUN needs, whose loops have VERSIONS.  If they may be
   reordered, this needs the analysis of scalar evolutions.  */
std::vector<check_group> plan_checks (function *fun, const loop_versions &versions);

#endif /* REZZAN_PRUNE_H */
