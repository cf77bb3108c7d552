/* Give counted loops a version that needs fewer checks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_VERSIONS_H
#define REZZAN_CHECKS_VERSIONS_H

struct loop_versions
{
  /* The operands, each with its statement, that a scan has vouched for.  */
  std::set<std::pair<gimple *, tree>> scanned;
  /* The loops that run instead if there was no scan, or it left a doubt.  */
  std::set<class loop *> fallbacks;
};

/* Make those versions in FUN, which must have its loops in normal form and the
   analysis of scalar evolutions.  */
loop_versions version_loops (function *fun);

#endif /* REZZAN_CHECKS_VERSIONS_H */
