/* Functions that return a reference into a member array, as an operator[] does.

   Such a function must allow the place just past the end, for `&v[n]'.  Only its
   caller can tell whether that is used.  GCC puts a callee in SSA form first.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BOUNDS_ACCESSORS_H
#define REZZAN_BOUNDS_ACCESSORS_H

/* Have GCC keep what is remembered below, for the plugin named PLUGIN.  */
void register_accessors (const char *plugin);

/* FUNCTION returns only references into the member array that REF selects.  Remember
   that, if the member is of what its first parameter points to.  */
void note_accessor (tree function, tree ref);

/* If STMT calls such a function, and the array has bounds in that object, return the
   array's address.  Otherwise return null.  */
tree accessed_array (gimple *stmt);

#endif /* REZZAN_BOUNDS_ACCESSORS_H */
