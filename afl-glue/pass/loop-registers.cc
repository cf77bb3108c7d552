/* Clear the registers that are dead at the end of a turn of __AFL_LOOP.

   That is where a check for leaks is made.  A variable of the loop that has
   leaked its block is usually still in a register, and would keep the block
   until the next input overwrote it and took the blame.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "afl-pass.h"
#include "rtl.h"
#include "df.h"
#include "memmodel.h"
#include "emit-rtl.h"
#include "regs.h"
#include "function-abi.h"

namespace {

/* Return true if INSN is the call in __AFL_LOOP or __AFL_LEAK_CHECK.  */

bool
ends_turn_p (const rtx_insn *insn)
{
  if (!CALL_P (insn) || SIBLING_CALL_P (insn))
    return false;
  tree callee = MEM_EXPR (XEXP (get_call_rtx_from (insn), 0));
  if (!callee || TREE_CODE (callee) != FUNCTION_DECL)
    return false;
  const char *name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (callee));
  name = targetm.strip_name_encoding (name);
  return (strcmp (name, "__afl_persistent_loop") == 0
	  || strcmp (name, "__lsan_do_recoverable_leak_check") == 0);
}

/* Return true if the current function keeps its own values across calls in the
   register REGNO.  */

bool
own_register_p (unsigned regno)
{
  return (TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], regno)
	  && !fixed_regs[regno] && !crtl->abi->clobbers_full_reg_p (regno)
	  && df_regs_ever_live_p (regno)
	  && !(frame_pointer_needed && regno == HARD_FRAME_POINTER_REGNUM));
}

/* Clear the function's own registers that are dead at CALL.  */

void
clear_before (rtx_insn *call)
{
  basic_block block = BLOCK_FOR_INSN (call);
  auto_bitmap live;
  bitmap_copy (live, df_get_live_out (block));
  df_simulate_initialize_backwards (block, live);
  for (rtx_insn *insn = BB_END (block); insn != PREV_INSN (call);
       insn = PREV_INSN (insn))
    df_simulate_one_insn_backwards (block, insn, live);

  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (own_register_p (regno) && !bitmap_bit_p (live, regno))
      emit_insn_before (gen_rtx_SET (gen_rtx_REG (word_mode, regno),
				     const0_rtx), call);
}

} // anon namespace

/* Do that in the current function, which has its registers and its prologue.
   No pass that deletes dead code may follow.  */

void
clear_loop_registers ()
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (ends_turn_p (insn))
      {
	df_analyze ();
	clear_before (insn);
      }
}
