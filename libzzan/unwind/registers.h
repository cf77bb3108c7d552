/* The registers that have a part in unwinding.

   A target's header gives DWARF's numbers for ZZAN_PC, ZZAN_SP and ZZAN_FP,
   and ZZAN_REGISTERS for their count.  It defines zzan_read_registers,
   zzan_context_register, ZZAN_RETURN_SLOT and zzan_realigned_cfa.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_UNWIND_REGISTERS_H
#define ZZAN_UNWIND_REGISTERS_H

#ifdef __x86_64__
# include "unwind/x86_64/registers.h"
#endif

#endif /* ZZAN_UNWIND_REGISTERS_H */
