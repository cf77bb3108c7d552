/* Look a function up in one module.

   dlsym will not do once the program is running.  It takes the lock that a
   library's constructor runs under, perhaps while that waits for us, and it
   frees the message that the program had from dlerror.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_SYMBOLS_H
#define ZZAN_PROCESS_SYMBOLS_H

#include "process/modules.h"

/* Return the default version of what MODULE itself exports as NAME, or
   null.  */
const ElfW (Sym) *zzan_find_symbol (const struct zzan_module *module,
				    const char *name);

/* Likewise, but return its address, if it is an ordinary function.  */
void *zzan_exported_function (const struct zzan_module *module,
			      const char *name);

/* Call VISIT with DATA for each name under which MODULE exports the function
   that holds PC, until it returns true; and return whether it did.  */
bool zzan_find_function_name (const struct zzan_module *module, uintptr_t pc,
			      bool (*visit) (const char *, void *), void *data);

#endif /* ZZAN_PROCESS_SYMBOLS_H */
