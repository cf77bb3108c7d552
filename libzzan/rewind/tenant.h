/* Mappings whose pages last from one run to the next.

   To map a page, fault it in and unmap it again costs far more than to change
   its protection.  So one part of the runtime, the tenant, may reserve
   addresses that rewinding does not restore.  What a run opens there with
   zzan_protect is made inaccessible after it, and keeps whatever it holds.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_TENANT_H
#define ZZAN_REWIND_TENANT_H

#include "base/compiler.h"

/* The last two run in the place of a system call, so the file that defines them
   must include rewind/machine.h first.  */

struct zzan_tenant
{
  /* A child is about to record its memory.  Reserve the addresses.  The store
     is open, for what must be remembered of them.  */
  void (*reserve) (void);

  /* Return true if RANGE has any of them.  */
  bool (*overlaps_p) (struct zzan_range range);

  /* This run is the child's last.  Give back those that it has not reached, so
     that it goes on as a fork child would.  This may interrupt the tenant.  */
  void (*vacate) (void);
};

/* Null if there is none.  */
extern const struct zzan_tenant *zzan_tenant ZZAN_HIDDEN;

#endif /* ZZAN_REWIND_TENANT_H */
