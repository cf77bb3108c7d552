/* Marks that hold on to values while the optimizers run.

   Such a mark touches no memory, lets no pointer escape, and weighs nothing
   when GCC decides what to inline, yet is never deleted.  Only an internal
   function has all that, so we borrow one of ASan's, which cannot otherwise
   occur.  The number of values tells the kinds apart.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_COMMON_VALUE_MARK_H
#define REZZAN_COMMON_VALUE_MARK_H

#include "support/walk.h"

enum value_mark
{
  KEPT_VALUE_MARK = 1,		/* See stack/kept-values.cc.  */
  COPY_MARK = 3,		/* See checks/overlap.cc.  */
  JUMP_MARK = 5,		/* See bounds/marks.h.  */
  MEMBER_MARK = 6
};

/* Return a mark at LOCATION that holds VALUES.  */

template<typename... Trees>
gcall *
build_value_mark (location_t location, Trees... values)
{
  gcall *mark = gimple_build_call_internal (IFN_ASAN_POISON_USE,
					    sizeof... (values), values...);
  gimple_call_set_nothrow (mark, true);
  gimple_set_location (mark, location);
  return mark;
}

/* Return true if STMT is a mark of KIND.  */

inline bool
value_mark_p (const gimple *stmt, value_mark kind)
{
  return (gimple_call_internal_p (stmt, IFN_ASAN_POISON_USE)
	  && gimple_call_num_args (stmt) == kind);
}

/* Return the marks of KIND in FUN.  */

inline std::vector<gimple *>
value_marks (function *fun, value_mark kind)
{
  return find_statements (fun, [kind] (gimple *stmt)
    { return value_mark_p (stmt, kind); });
}

#endif /* REZZAN_COMMON_VALUE_MARK_H */
