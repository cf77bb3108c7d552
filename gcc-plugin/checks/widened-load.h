/* Find the program's own part of a load that GCC has widened.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_WIDENED_LOAD_H
#define REZZAN_CHECKS_WIDENED_LOAD_H

#include "checks/access.h"

/* ACCESS is a load into the SSA name NAME.  Append to ACCESSES the parts of it
   that the program itself reads.  */
void add_load (memory_access access, tree name,
	       std::vector<memory_access> &accesses);

#endif /* REZZAN_CHECKS_WIDENED_LOAD_H */
