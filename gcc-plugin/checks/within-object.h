/* Prove that an access stays within its variable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_WITHIN_OBJECT_H
#define REZZAN_WITHIN_OBJECT_H

#include "checks/access.h"

/* Return how far apart this unit's probes may be.  That is the width of a
   redzone, or a word if the unit lays poison of its own.  */
HOST_WIDE_INT narrowest_poison ();

/* Return true if ACCESS is sure to lie within the object that it names, and
   the program poisons no part of that.  */
bool within_object_p (const memory_access &access);

#endif /* REZZAN_WITHIN_OBJECT_H */
