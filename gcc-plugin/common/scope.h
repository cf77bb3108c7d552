/* Where variables are in scope.

   A variable whose address is taken has a mark, which is a call, where
   its scope begins and where it ends.  The marks keep the optimizers from
   moving accesses across them, and in the end become stores of tokens.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_SCOPE_H
#define REZZAN_SCOPE_H

#include "support/walk.h"

/* Return true if STMT is a mark.  */
bool scope_mark_p (const gimple *stmt);

/* Return true if MARK is where a scope ends.  */
bool scope_end_p (const gimple *mark);

/* Return MARK's variable, or null if it is not a whole local one.  */
tree marked_variable (const gimple *mark);

/* Return the marks in FUN that end a scope where no statement can follow
   for which OBSERVER_P holds.  */
std::vector<gimple *> unobserved_ends (function *fun,
				       bool (*observer_p) (gimple *));

/* What the marks of a function imply for each point in it.  */

class scope_map
{
public:
  explicit scope_map (function *fun);

  const std::vector<gimple *> &marks () const { return m_marks; }

  /* Move to the start of BB, or past STMT.  */
  void start (basic_block bb);
  void step (const gimple *stmt);

  /* Return true if, on some path to here, the last mark of VARIABLE has
     ended its scope, or has begun it.  */
  bool may_have_ended_p (tree variable);
  bool may_have_begun_p (tree variable);

private:
  std::vector<gimple *> m_marks;
  hash_map<tree, unsigned> m_numbers;

  /* Bit 2N says that variable N may have begun, and the next that it may
     have ended.  These hold at the start of each block, and here.  */
  std::unique_ptr<auto_bitmap[]> m_at_start;
  auto_bitmap m_here;
};

/* Call VISIT with each statement of FUN, and each variable that it mentions
   in one of the ways HOW where SCOPES says that its scope may have ended.  */

template<typename Visit>
void
for_each_late_mention (function *fun, scope_map &scopes, unsigned how,
		       Visit visit)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    {
      scopes.start (bb);
      for (gimple *stmt : statements (bb))
	if (scope_mark_p (stmt))
	  scopes.step (stmt);
	else if (!gimple_clobber_p (stmt))
	  for_each_mention (stmt, how, [&] (tree decl)
	    {
	      if (scopes.may_have_ended_p (decl))
		visit (stmt, decl);
	    });
    }
}

#endif /* REZZAN_SCOPE_H */
