/* Say what lies at an address.  Only the thread that is reporting may.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_DESCRIBE_H
#define ZZAN_REPORT_DESCRIBE_H

#include "base/fault.h"

/* Print where ADDRESS lies in or beside OBJECT, and that object's history.
   If there is no object, there may be nothing to say.  */
void zzan_describe (uintptr_t address, const struct zzan_object *object);

/* Likewise for whichever object is at ADDRESS.  */
void zzan_describe_address (uintptr_t address);

/* Print where ADDRESS lies beside the member array of SIZE bytes at START, which the
   words in NAME describe.  */
void zzan_describe_member (uintptr_t address, uintptr_t start, size_t size,
			   const char *name);

#endif /* ZZAN_REPORT_DESCRIBE_H */
