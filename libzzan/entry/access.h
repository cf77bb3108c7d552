/* The checks that compiled code calls.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_ACCESS_H
#define ZZAN_ENTRY_ACCESS_H

#include "rezzan-abi.h"
#include "base/compiler.h"

/* Report if one of the SIZE bytes at ADDRESS is bad.  ACCESS has the bits
   REZZAN_ACCESS_WRITE and REZZAN_ACCESS_WORD.  Return true if one was.  */
bool zzan_check_access (const void *address, size_t size, unsigned access);

/* Likewise, for the slow path, in each copy of the runtime that may know the object.  */
void zzan_check_suspect (const void *address, size_t size, unsigned access);

#endif /* ZZAN_ENTRY_ACCESS_H */
