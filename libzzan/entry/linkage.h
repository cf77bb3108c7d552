/* Check that each global has one definition, and is initialized before use.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_LINKAGE_H
#define ZZAN_ENTRY_LINKAGE_H

#include "process/modules.h"

/* Report each global of CHECKED, which was just loaded, that stands in for a
   different one of an earlier module.  */
void zzan_check_definitions (const struct zzan_checked_module *checked);

#endif /* ZZAN_ENTRY_LINKAGE_H */
