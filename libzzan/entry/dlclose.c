/* See the modules that are unloaded, whether they are checked or not.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <dlfcn.h>
#include "base/real.h"
#include "process/options.h"
#include "process/start.h"
#include "process/unloaded.h"

ZZAN_INTERPOSE int
dlclose (void *handle)
{
  /* Only the stacks that the heap keeps can outlive a module.  */
  if (!zzan_started || !zzan_options.malloc_context_size)
    return REAL (dlclose) (handle);
  return zzan_watch_unloading (REAL (dlclose), handle);
}
