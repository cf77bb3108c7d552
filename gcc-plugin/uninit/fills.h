/* Make variables unset.

   A mark says that a variable becomes unset.  It is GCC's own call of
   .DEFERRED_INIT, with a kind of ours: GCC still warns of the variable, splits
   it into registers with a mark for each, and deletes a mark that is
   overwritten.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_FILLS_H
#define REZZAN_UNINIT_FILLS_H

/* Return a mark for OBJECT, which has NAME and is declared at LOCATION.  If
   CLEAR, it becomes zero instead.  */
gcall *build_unset_mark (tree object, const char *name, location_t location,
			 bool clear);

/* Delete those of FUN's marks whose variable is overwritten, or ends, before
   it is mentioned; and the clobbers that would undo a mark.  */
void prune_unset_marks (function *fun);

/* Replace FUN's marks by calls of the runtime: ALL, or only those of scalars,
   for which the optimizers would choose a value.  Return true if there were
   any.  */
bool expand_unset_marks (function *fun, bool all);

/* Make each block that FUN gets from `alloca' unset, or zero if CLEAR.  */
void fill_allocas (function *fun, bool clear);

#endif /* REZZAN_UNINIT_FILLS_H */
