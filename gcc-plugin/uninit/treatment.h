/* Decide which functions are checked for uses of unset values.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_TREATMENT_H
#define REZZAN_UNINIT_TREATMENT_H

enum treatment
{
  UNTOUCHED,			/* It cannot call the runtime.  */
  EXEMPT,			/* All that it reads counts as set.  */
  CHECKED
};

/* Return what is done to the function DECL.  This is known only before the
   interprocedural passes.  */
treatment treatment_of (tree decl);

/* Make PLUGIN accept Clang's attributes that exempt a function.  */
void register_exemptions (const char *plugin);

#endif /* REZZAN_UNINIT_TREATMENT_H */
