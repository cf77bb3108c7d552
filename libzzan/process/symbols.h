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

/* Likewise for the library that holds PC, if one does, and the function is not
   the runtime's.  */
void *zzan_function_beside (const void *pc, const char *name);

/* In the function NAME, the definition of that which its caller's library has,
   or null.  libubsan calls its own by names that ours preempt.  */
#define ZZAN_CALLERS_OWN(name)						\
  ((__typeof__ (&name))							\
   zzan_function_beside (__builtin_return_address (0), #name))

/* Call VISIT with DATA for each name under which MODULE exports the function
   that holds PC, until it returns true; and return whether it did.  */
bool zzan_find_function_name (const struct zzan_module *module, uintptr_t pc,
			      bool (*visit) (const char *, void *), void *data);

#endif /* ZZAN_PROCESS_SYMBOLS_H */
