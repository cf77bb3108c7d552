/* What the twins must know of rewinding.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_REWINDING_H
#define ZZAN_REWIND_REWINDING_H

#include <stdbool.h>

/* The runtime is about to fork.  If this run was to be rewound, it is not.  */
void zzan_stop_rewinding (void);

/* With signals blocked, take a checkpoint of this new process's memory, if that
   can be done.  PARENT_MEMORY reads that of its parent, which must leave it as it
   is.  This returns once for each run, with signals blocked.  */
void zzan_checkpoint_memory (int parent_memory);

/* Restore the memory, and go back to that checkpoint; or return if there is no
   way back.  First call BETWEEN, which must end the process unless it is given
   true.  */
void zzan_rewind_memory (void (*between) (bool));

#define ZZAN_CAUSE_NAME_SIZE 48

/* Put in NAME that of CAUSE: a system call's number, or an enum zzan_cause.  */
void zzan_name_cause (int cause, char name[ZZAN_CAUSE_NAME_SIZE]);

#endif /* ZZAN_REWIND_REWINDING_H */
