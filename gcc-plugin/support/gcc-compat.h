/* GCC's own headers, in an order that works, and all that differs from
   one release of GCC to the next.  Include this first.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_GCC_COMPAT_H
#define REZZAN_GCC_COMPAT_H

/* GCC's system.h poisons names that the standard headers use.  */
#define INCLUDE_ALGORITHM
#define INCLUDE_MAP
#define INCLUDE_MEMORY
#define INCLUDE_SET
#define INCLUDE_STRING
#define INCLUDE_VECTOR

#include "gcc-plugin.h"
#include "bversion.h"
#include "backend.h"
#include "target.h"
#include "tree.h"
#include "gimple.h"
#include "cfghooks.h"
#include "tree-pass.h"
#include "context.h"
#include "ssa.h"
#include "cgraph.h"
#include "diagnostic.h"
#include "fold-const.h"
#include "stor-layout.h"
#include "attribs.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "gimple-iterator.h"
#include "gimple-fold.h"
#include "gimple-walk.h"
#include "gimplify.h"
#include "gimplify-me.h"
#include "tree-cfg.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "tree-into-ssa.h"
#include "output.h"
#include "varasm.h"

#if BUILDING_GCC_MAJOR < 12
# error "ReZZan needs GCC 12 or later"
#endif

/* builtins.h, which declares these, includes MPC's header, and not every
   distribution of GCC brings that.  */
extern bool get_object_alignment_1 (tree, unsigned *, unsigned HOST_WIDE_INT *);
extern unsigned get_pointer_alignment (tree);

/* Whether the vectorizer takes loops that have several exits.  */
const bool gcc_vectorizes_early_exits = BUILDING_GCC_MAJOR >= 14;

/* Whether SRA splits a variable whose address is passed to calls, storing its parts
   before each and loading them after it.  */
const bool gcc_splits_passed_variables = BUILDING_GCC_MAJOR >= 14;

/* Whether it is the pass `ifcombine', rather than the front end, that
   merges comparisons of neighbouring fields.  */
const bool gcc_ifcombine_merges_loads = BUILDING_GCC_MAJOR >= 15;

/* Whether points-to analysis takes the result of a volatile load to point
   anywhere, so that every local may escape through it.  */
const bool gcc_distrusts_volatile_loads = BUILDING_GCC_MAJOR >= 15;

/* Make `__has_feature (NAME)' true, where GCC has that operator.  */

#if BUILDING_GCC_MAJOR >= 14
/* Only the C family's front ends have these.  */
extern bool has_feature_p (const char *, bool) __attribute__ ((weak));
extern void c_common_register_feature (const char *, bool)
  __attribute__ ((weak));

inline void
define_feature (const char *name)
{
  /* The first question creates the table.  */
  if (!has_feature_p (name, true))
    c_common_register_feature (name, true);
}
#else
inline void
define_feature (const char *)
{
}
#endif

#endif /* REZZAN_GCC_COMPAT_H */
