/* Every operator new and operator delete.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_NEW_H
#define ZZAN_ENTRY_NEW_H

/* Find out whether the program has replaced any of the operators.  */
void zzan_new_start (void);

#endif /* ZZAN_ENTRY_NEW_H */
