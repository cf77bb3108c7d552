/* Find the program's own part of a load that GCC has widened.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_WIDENED_LOAD_H
#define REZZAN_CHECKS_WIDENED_LOAD_H

#include "checks/access.h"

/* ACCESS is a load into the SSA name NAME.  Where GCC has made it wider
   than the program's own, narrow it again.  */
void narrow_load (memory_access &access, tree name);

#endif /* REZZAN_CHECKS_WIDENED_LOAD_H */
