/* Keep the loads whose values go to a variable that has lost its marks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_STACK_KEPT_VALUES_H
#define REZZAN_STACK_KEPT_VALUES_H

/* The VARIABLES of FUN are to lose the marks of their scopes.  Keep the loads
   that give them their contents.  Remove from VARIABLES those that need their
   marks for that.  */
void keep_stored_values (function *fun, std::set<tree> &variables);

/* Drop the marks of values in FUN that no longer come from memory.  Return
   true if there were any.  */
bool prune_kept_values (function *fun);

#endif /* REZZAN_STACK_KEPT_VALUES_H */
