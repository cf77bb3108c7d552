/* The memory that built-in functions touch when GCC expands them inline.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BUILTIN_ACCESS_H
#define REZZAN_BUILTIN_ACCESS_H

#include "checks/access.h"

/* Append to ACCESSES the ranges that CALL touches, if it is to be
   expanded inline.  */
void find_builtin_accesses (gcall *call, std::vector<memory_access> &accesses);

/* Return true if CALL is an atomic operation or a fence.  */
bool atomic_call_p (const gcall *call);

/* If CALL is to a string function whose ranges find_builtin_accesses does
   not give, make sure that it stays a call, which the runtime checks.  */
void keep_library_call (gcall *call);

#endif /* REZZAN_BUILTIN_ACCESS_H */
