/* Poison the globals that a unit's initializer must not rely on.

   The constructors of modules call these functions, which take a lock.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_GLOBALS_INIT_ORDER_H
#define ZZAN_GLOBALS_INIT_ORDER_H

#include "process/modules.h"

/* Watch those globals of CHECKED that are initialized at run time, of the ones
   with the records from FIRST to END.  */
void zzan_watch_globals (const struct zzan_checked_module *checked,
			 const struct rezzan_linkage *first,
			 const struct rezzan_linkage *end);

/* The initializer of UNIT is about to run, in the module that holds PC.  Poison
   the watched globals of the units that have not had their turn, or if STRICT
   of all others.  */
void zzan_begin_initializer (uintptr_t pc, uint32_t unit, bool strict);

/* That initializer has returned.  */
void zzan_end_initializer (void);

/* Never again poison a global that is initialized, since code that has nothing
   to do with the running initializer may use it.  */
void zzan_relax_init_order (void);

/* Return true if some global is poisoned now.  This takes no lock.  */
bool zzan_globals_withheld_p (void);

#endif /* ZZAN_GLOBALS_INIT_ORDER_H */
