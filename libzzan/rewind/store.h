/* Memory that lasts from one run to the next.

   A static variable is restored with the rest of the program's memory.  So each
   file of this layer keeps its state here, behind a pointer that it sets before
   the checkpoint.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_STORE_H
#define ZZAN_REWIND_STORE_H

#include "rewind/machine.h"

#include "base/cpu.h"

/* The ledger has the page before.  */
#define ZZAN_STORE (ZZAN_REWIND_PLACE + ZZAN_KERNEL_PAGE)

/* Map the store, and return true if it is.  It then has room for all that is
   asked for before the checkpoint.  */
bool zzan_open_store (void);

/* Return SIZE bytes of zeros, or null.  Each starts where the last ended, if
   that had a multiple of ZZAN_KEPT_ALIGN bytes.  */
void *zzan_keep (size_t size);

#define ZZAN_KEPT_ALIGN 16

/* Return a page of zeros, or null.  */
void *zzan_keep_page (void);

#endif /* ZZAN_REWIND_STORE_H */
