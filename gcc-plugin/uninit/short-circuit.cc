/* Keep the front ends from evaluating what `&&' and `||' would skip.

   The C front end folds each expression as it parses it, before any hook.  It
   turns `p->valid && p->kind == 3' into one comparison of both fields, after
   which nothing tells that `kind' may be unset, or which came first.

   The merger cannot be undone, as it keeps no order, and makes of `(v & 1) &&
   (v & 4)' just what a program may say itself.  The only option that stops it is
   `optimize'.  But the parser reads that too: at 0, `__builtin_constant_p' is
   false at once, and functions that have attributes get it saved as their own.
   No target hook is asked.

   That leaves the language's hook for a type of the first field's width, without
   which the folder gives up.  Other callers need their answer, and the arguments
   do not tell them apart.  So a sample is folded, to learn from where in GCC the
   question comes, and it is refused from there on.  A second sample shows whether
   that has worked.  GCC 15 merges after our pass, and needs none of this.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "langhooks.h"
#include "x86_64/target.h"
#include "uninit/short-circuit.h"

namespace {

/* No other part of the folder asks for this width, given the sample.  */
const unsigned sample_width = 3;

tree (*gcc_type_for_size) (unsigned, int);
void *merger;

/* These stand in for the language's hook that returns an integer type of
   BITS, which is UNSIGNED_P: while the sample is folded, and afterwards.  */

tree
find_merger (unsigned bits, int unsigned_p)
{
  if (!merger && bits == sample_width)
    merger = __builtin_return_address (0);
  return gcc_type_for_size (bits, unsigned_p);
}

tree
refuse_merger (unsigned bits, int unsigned_p)
{
  return (__builtin_return_address (0) == merger ? NULL_TREE
	  : gcc_type_for_size (bits, unsigned_p));
}

/* Return true if GCC merges the comparisons of two fields of a word.  */

bool
merges_sample_p ()
{
  tree word = build1 (INDIRECT_REF, unsigned_type_node,
		      build_zero_cst (build_pointer_type (unsigned_type_node)));
  auto test = [word] (unsigned position)
    {
      tree field = build3 (BIT_FIELD_REF, unsigned_type_node, word,
			   bitsize_int (sample_width), bitsize_int (position));
      return build2 (EQ_EXPR, boolean_type_node, field,
		     build_one_cst (unsigned_type_node));
    };
  int level = optimize;
  optimize = 1;
  tree folded = fold_binary (TRUTH_ANDIF_EXPR, boolean_type_node, test (0),
			     test (sample_width));
  optimize = level;
  return folded && COMPARISON_CLASS_P (folded);
}

void
start_unit (void *, void *)
{
  if (in_lto_p || gcc_ifcombine_merges_loads)
    return;
  gcc_type_for_size = lang_hooks.types.type_for_size;
  lang_hooks.types.type_for_size = find_merger;
  bool merged = merges_sample_p ();
  lang_hooks.types.type_for_size = refuse_merger;
  if (!merged || merges_sample_p ())
    warning (0, "ReZZan cannot keep this GCC from merging comparisons of fields,"
	     " and may report an unset one that the program skips");
}

} // anonymous namespace

void
register_short_circuits (const char *plugin)
{
  /* Otherwise `a || b' becomes `a | b'.  */
  make_branches_cheap ();
  register_callback (plugin, PLUGIN_START_UNIT, start_unit, NULL);
}
