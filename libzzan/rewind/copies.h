/* What a search of the program's memory must know of rewinding.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_COPIES_H
#define ZZAN_REWIND_COPIES_H

#include "base/compiler.h"

/* Return true if the mapping at START holds our copies of the program's pages,
   as they were at the checkpoint.  */
bool zzan_holds_copies_p (uintptr_t start);

#endif /* ZZAN_REWIND_COPIES_H */
