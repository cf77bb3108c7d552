/* Prove that an access stays within its variable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BOUNDS_H
#define REZZAN_BOUNDS_H

#include "checks/access.h"

/* Return true if ACCESS is sure to lie within the object that it names, and
   the program poisons no part of that.  */
bool within_object_p (const memory_access &access);

#endif /* REZZAN_BOUNDS_H */
