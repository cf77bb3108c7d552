/* Make the outcome of a comparison unset where its witness cannot follow it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_ESCAPES_H
#define REZZAN_UNINIT_ESCAPES_H

#include "uninit/comparisons.h"

/* Do that for the operands of STATEMENTS, in the function that COMPARED is for.  */
void infect_escapes (const std::vector<gimple *> &statements, comparisons &compared);

#endif /* REZZAN_UNINIT_ESCAPES_H */
