/* The passes for bounds=1, and for pairs of pointers.  plugin.cc gives their order.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BOUNDS_PASSES_H
#define REZZAN_BOUNDS_PASSES_H

opt_pass *make_pass_bounds_notes (gcc::context *);
opt_pass *make_pass_bounds_marks (gcc::context *);
opt_pass *make_pass_prune_bounds (gcc::context *, bool thorough);
opt_pass *make_pass_expand_bounds (gcc::context *);
opt_pass *make_pass_pointer_pairs (gcc::context *);

/* Return true if FUN is to have its bounds checked.  */
bool checks_bounds_p (function *fun);

/* Return true if a function of this unit may have marks, if only by inlining.  */
bool unit_has_bounds_p ();

/* Remove the marks in FUN that are sure to pass, and return true if there were
   any.  If THOROUGH, work out the ranges of values for that.  */
bool remove_proven_marks (function *fun, bool thorough);

/* If POINTER is at a constant offset in a variable or literal of known size, set
   *OFFSET and *SIZE and return true.  */
bool place_in_variable (tree pointer, HOST_WIDE_INT *offset, HOST_WIDE_INT *size);

#endif /* REZZAN_BOUNDS_PASSES_H */
