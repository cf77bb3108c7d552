/* Find the globals that more than one module defines.

   The constructors of modules call these functions, which take a lock.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_GLOBALS_ODR_H
#define ZZAN_GLOBALS_ODR_H

#include "process/modules.h"

/* One module's definition of a global.  */

struct zzan_definition
{
  const struct rezzan_global *global;
  const struct zzan_checked_module *checked;
  uint64_t serial;		/* That module's, while it is loaded.  */
  bool mergeable;		/* Each module that uses it must define it.  */
};

/* A function that is told that the definitions A and B, of which A is the newer
   or the one that lost, both stand for the global at ADDRESS.  */
typedef void zzan_clash_handler (uintptr_t address,
				 const struct zzan_definition *a,
				 const struct zzan_definition *b);

/* Call HANDLE for each global of CHECKED, which was just loaded, that has taken
   the place of one in an earlier module.  */
void zzan_find_preempting (const struct zzan_checked_module *checked,
			   zzan_clash_handler *handle);

/* Likewise for each whose own place is taken, of those with the records from
   FIRST to END.  */
void zzan_find_preempted (const struct zzan_checked_module *checked,
			  const struct rezzan_linkage *first,
			  const struct rezzan_linkage *end,
			  zzan_clash_handler *handle);

#endif /* ZZAN_GLOBALS_ODR_H */
