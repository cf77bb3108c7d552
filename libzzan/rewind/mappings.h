/* The process's mappings, and what they hold.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_MAPPINGS_H
#define ZZAN_REWIND_MAPPINGS_H

#include "rewind/calls.h"

/* Make the memory as it is now the one to restore, and return true if the
   kernel allows.  SERVER reads the fork server's.  */
bool zzan_record_memory (int server);

/* Make CALL, of the kind MAPPINGS.  */
long zzan_mapping_call (const struct zzan_syscall *call);

/* This run is the child's last, and will not be undone.  */
void zzan_forsake_memory (void);

/* Undo the run's changes, and return true; or return false, with the memory in
   any state, if a new child is needed or would be quicker.  */
bool zzan_restore_memory (void);

#endif /* ZZAN_REWIND_MAPPINGS_H */
