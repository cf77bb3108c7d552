/* Make declarations, and find their names.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_SUPPORT_DECLARATIONS_H
#define REZZAN_SUPPORT_DECLARATIONS_H

/* Return a declaration of the function of TYPE whose symbol is NAME.  It
   neither throws nor calls back into the unit.  */
tree declare_leaf_function (const char *name, tree type);

/* Give DECL the attribute NAME, with NUMBER.  That follows it into its clones
   and through link-time optimization.  */
void attach_number (tree decl, const char *name, unsigned number);

/* Return the number of DECL's attribute NAME, or 0 if it has none.  */
unsigned attached_number (tree decl, const char *name);

/* Return true if the function DECL resolves an `ifunc', and so may run before its
   module is relocated.  */
bool resolver_p (tree decl);

/* Return the name that DECL has in the source, for a report.  */
const char *source_name (tree decl);

/* Return DECL's symbol, as the assembler sees it.  */
const char *symbol_name (tree decl);

/* Likewise, without the suffix that GCC gives to a clone, to a part that
   it has split off, or to a local static variable.  */
std::string original_symbol_name (tree decl);

/* Return the names of TYPE, or of its elements, if that is a structure, union
   or class.  */
std::vector<std::string> class_names (tree type);

#endif /* REZZAN_SUPPORT_DECLARATIONS_H */
