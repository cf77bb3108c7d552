/* Find the accesses that step through memory in a loop.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_STREAMS_H
#define REZZAN_CHECKS_STREAMS_H

#include "checks/access.h"

/* The SIZE bytes at START, which a loop's first turn touches.  Each further turn
   touches those that are STEP further on.  All are known before the loop.  */

struct stream
{
  tree start, size, step;
};

/* A loop whose turns can be counted before it starts, with at most one such loop
   inside it.  */

struct counted_loop
{
  class loop *loop;
  tree turns;
  /* If this holds, the rest is valid, and the loop is long enough to repay a
     scan.  */
  tree condition;
  std::vector<stream> streams;
  /* The accesses that lie within those.  */
  std::vector<memory_access> accesses;
};

/* These need GCC's analysis of scalar evolutions.  */

/* Return the loops of FUN that are worth a copy in which the streams are not
   checked.  None is inside another.  */
std::vector<counted_loop> find_counted_loops (function *fun);

/* Return true if ACCESS moves a few bytes on in each turn of its loop.  */
bool sequential_p (const memory_access &access);

#endif /* REZZAN_CHECKS_STREAMS_H */
