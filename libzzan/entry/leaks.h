/* LeakSanitizer's interface, and the moments at which leaks are looked for.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_LEAKS_H
#define ZZAN_ENTRY_LEAKS_H

#include "base/compiler.h"

/* A module has been loaded.  Start to look for leaks if the options say so, or
   if they do not say and some unit so far was BUILT_FOR_LEAKS.  */
void zzan_consider_leaks (bool built_for_leaks);

#endif /* ZZAN_ENTRY_LEAKS_H */
