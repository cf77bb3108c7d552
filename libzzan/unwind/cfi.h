/* Read the call frame information that says how to leave a function.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_UNWIND_CFI_H
#define ZZAN_UNWIND_CFI_H

#include "process/modules.h"
#include "unwind/registers.h"

/* The canonical frame address, which is the stack pointer before the call,
   counts as one more register.  */
#define ZZAN_CFA ZZAN_REGISTERS

enum zzan_recovery
{
  ZZAN_UNCHANGED,
  ZZAN_LOST,
  ZZAN_SUM,			/* BASE + OFFSET.  */
  ZZAN_LOAD			/* The word at that address.  */
};

/* How to find one of the caller's values.  */

struct zzan_rule
{
  int32_t offset;
  uint8_t base;			/* A register, or ZZAN_CFA.  */
  uint8_t recovery;		/* A zzan_recovery.  */
  int16_t addend;		/* Added last.  */
};

/* The rules that hold at one instruction.  */

struct zzan_row
{
  uintptr_t start;		/* Of the function, or of its cold part.  */
  struct zzan_rule cfa, registers[ZZAN_REGISTERS];
  bool signal_frame;		/* The caller was interrupted.  */
  bool checked;			/* The plugin has marked the function, */
  uint8_t code_flags;		/* with these rezzan_code_flags.  */
};

/* Return true if the linker has indexed the information of MODULE.  */
bool zzan_unwindable_p (const struct zzan_module *module);

/* Set *ROW for the instruction at PC, and return true if there is one.  */
bool zzan_find_row (uintptr_t pc, struct zzan_row *row);

/* Return true if the instructions at A and B may be in one function.  */
bool zzan_same_function_p (uintptr_t a, uintptr_t b);

#endif /* ZZAN_UNWIND_CFI_H */
