/* What the twins must know of rewinding.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_REWINDING_H
#define ZZAN_REWIND_REWINDING_H

/* The runtime is about to fork.  If this run was to be rewound, it is not.  */
void zzan_stop_rewinding (void);

#define ZZAN_CAUSE_NAME_SIZE 48

/* Put in NAME that of CAUSE: a system call's number, or an enum zzan_cause.  */
void zzan_name_cause (int cause, char name[ZZAN_CAUSE_NAME_SIZE]);

#endif /* ZZAN_REWIND_REWINDING_H */
