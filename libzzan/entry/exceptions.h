/* See the frames that an exception abandons.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_EXCEPTIONS_H
#define ZZAN_ENTRY_EXCEPTIONS_H

/* Look up the unwinder, if it is loaded, so that no fork child has to.  */
void zzan_exceptions_start (void);

#endif /* ZZAN_ENTRY_EXCEPTIONS_H */
