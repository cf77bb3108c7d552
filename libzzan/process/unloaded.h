/* The modules that have been unloaded, for naming the frames of old stacks.

   Time is counted in epochs, and each unloading starts one.  An address in a
   stack is in the first module that held it and was unloaded in that stack's
   epoch or later; or else in the module that is there now.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_UNLOADED_H
#define ZZAN_PROCESS_UNLOADED_H

#include "process/modules.h"

/* Later unloadings are not recorded.  Each epoch may keep its own copy of
   every stack, so there must be a limit.  */
#define ZZAN_MAX_EPOCHS 256

/* Return the current epoch.  */
unsigned zzan_epoch (void);

/* Return what CLOSE does for HANDLE, and record the modules that it unloads.
   This takes the dynamic linker's lock.  */
int zzan_watch_unloading (int (*close) (void *), void *handle);

/* As zzan_find_module, for an ADDRESS that was seen in EPOCH.  */
bool zzan_find_module_in_epoch (uintptr_t address, unsigned epoch,
				struct zzan_module *module);

#endif /* ZZAN_PROCESS_UNLOADED_H */
