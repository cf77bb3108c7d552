/* The redzones of global variables and literals.

   A signal handler may call the functions that find things.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_GLOBALS_GLOBALS_H
#define ZZAN_GLOBALS_GLOBALS_H

#include "base/object.h"
#include "process/modules.h"

/* Globals of at least this size are indexed, to save scanning them.  */
#define ZZAN_LARGE_GLOBAL 1024

/* Write the redzones of the globals in CHECKED, which was just added to the
   registry, other than the thread-local ones.  */
void zzan_guard_globals (const struct zzan_checked_module *checked);

/* Forget the globals in CHECKED, which is about to be unloaded.  */
void zzan_forget_globals (const struct zzan_checked_module *checked);

/* If ADDRESS is in a large global of CHECKED, return the first word of the
   redzone after it, and otherwise 0.  */
uintptr_t zzan_redzone_after_large (const struct zzan_checked_module *checked,
				    uintptr_t address);

/* If ADDRESS is in a global or its redzones, describe the nearest in
   *OBJECT and return true.  Of thread-local ones, this knows only the
   calling thread's.  */
bool zzan_find_global (uintptr_t address, struct zzan_object *object);

#endif /* ZZAN_GLOBALS_GLOBALS_H */
