/* Find the values on which the outcome of a comparison rests.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_COMPARISONS_H
#define REZZAN_UNINIT_COMPARISONS_H

#include "common/emit.h"

/* Return the operand of STMT if that can be told from its result; or null.  */
tree reversible_operand (gimple *stmt);

/* Tell the garbage collector of our variable, for PLUGIN.  */
void register_comparisons (const char *plugin);

/* Make OUT tell the caller that nothing unset was compared to get RESULT.  */
void pass_no_witness (emitter &out, tree result);

/* What is known of the comparisons in the current function.  */

class comparisons
{
public:
  explicit comparisons (function *fun);

  /* Make OUT use what decides BRANCH.  */
  void use_condition (emitter &out, gcond *branch);

  /* Make OUT use what was compared to get VALUE; or both that and VALUE.  */
  void use_witness (emitter &out, tree value);
  void use_outcome (emitter &out, tree value);

  /* Make OUT tell the caller what was compared to get RESULT.  */
  void pass_to_caller (emitter &out, tree result);

  /* Return the witness of VALUE, or null if it has none.  At run time it is 0
     if nothing was compared.  */
  tree witness (tree value);

private:
  tree witness_of_operation (gassign *);
  tree witness_of_call (gcall *);
  tree witness_of_merge (gphi *);

  bool m_makes_calls;
  std::map<tree, tree> m_witnesses;
  unsigned m_depth = 0;
};

#endif /* REZZAN_UNINIT_COMPARISONS_H */
