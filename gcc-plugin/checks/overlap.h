/* Find overlaps in the calls of `memcpy' that GCC turns into moves.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_OVERLAP_H
#define REZZAN_CHECKS_OVERLAP_H

/* Return true unless the SIZE bytes at TO are sure to lie apart from those at
   FROM.  */
bool may_overlap_p (tree to, tree from, tree size);

/* Drop the marks of copies in FUN whose ranges cannot overlap, and if LAST
   those that the library will check.  Return true if there were any.  */
bool prune_copy_marks (function *fun, bool last);

/* Turn the marks of copies in FUN into tests.  */
void expand_copy_marks (function *fun);

#endif /* REZZAN_CHECKS_OVERLAP_H */
