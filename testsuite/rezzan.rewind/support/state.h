/* The state that changes.c changes and state.c describes.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <pthread.h>

#define PAGE 4096
#define PAGES 64

/* Add a line to what the run has to tell.  */
#define say(format, ...) dprintf (9, format "\n", ##__VA_ARGS__)

extern char data[PAGES][PAGE], zeros[PAGES][PAGE];
extern __thread char own[PAGES];

/* These are made before the fork server starts: pages that are writable, that
   are inaccessible, and that a fork wipes; and a block as large.  */
extern char (*inherited)[PAGE], (*closed)[PAGE], (*wiped)[PAGE], *old_block;

/* This is too, in memory that all runs share.  */
extern pthread_mutex_t *robust;

void set_up (void);
void describe (void);
