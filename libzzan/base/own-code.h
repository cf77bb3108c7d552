/* Tell the runtime's code from the program's, even within one executable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_OWN_CODE_H
#define ZZAN_BASE_OWN_CODE_H

#include "base/compiler.h"

/* From runtime.ld.  */
extern const char zzan_code_start[] ZZAN_HIDDEN, zzan_code_end[] ZZAN_HIDDEN;

/* Return true if PC is in the runtime's code.  */

static inline bool
zzan_own_code_p (uintptr_t pc)
{
  return pc >= (uintptr_t) zzan_code_start && pc < (uintptr_t) zzan_code_end;
}

#endif /* ZZAN_BASE_OWN_CODE_H */
