/* Find the libraries of C++ that a C program has opened since start-up.

   They are in no scope that our own references can see, and each piece of C++
   code may have brought its own.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_LATE_H
#define ZZAN_ENTRY_LATE_H

#include "process/symbols.h"

/* Set *LIBRARY to the nearest among our callers that exports the function
   NAME, or if none does, to the first loaded one that exports OTHERWISE.
   Return false if there is none of those either.  */
bool zzan_find_late_library (const char *name, const char *otherwise,
			     struct zzan_module *library);

#endif /* ZZAN_ENTRY_LATE_H */
