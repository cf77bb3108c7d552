/* Turn a planned check into code.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_EXPAND_H
#define REZZAN_EXPAND_H

#include "checks/prune.h"

/* Insert the check of GROUP into the current function.  */
void expand_check (const check_group &group);

#endif /* REZZAN_EXPAND_H */
