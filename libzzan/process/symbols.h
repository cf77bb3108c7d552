/* Look a function up in one module.

   dlsym will not do once the program is running.  It takes the lock that a
   library's constructor runs under, perhaps while that waits for us, and it
   frees the message that the program had from dlerror.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_SYMBOLS_H
#define ZZAN_PROCESS_SYMBOLS_H

#include "process/modules.h"

/* Return the function that MODULE itself exports as NAME, or null.  */
void *zzan_exported_function (const struct zzan_module *module,
			      const char *name);

#endif /* ZZAN_PROCESS_SYMBOLS_H */
