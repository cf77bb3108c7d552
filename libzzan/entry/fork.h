/* Keep the runtime whole across `fork'.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_FORK_H
#define ZZAN_ENTRY_FORK_H

/* Register our handlers, unless that is done.  */
void zzan_fork_start (void);

#endif /* ZZAN_ENTRY_FORK_H */
