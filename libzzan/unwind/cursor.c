/* Step from frame to frame, without ever faulting.

   The stack may be smashed, and the program may have its own idea of what
   to do on SIGSEGV.  So a word is read only from the live part of the
   thread's stack, or from a page that the kernel says is readable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/kernel.h"
#include "base/own-code.h"
#include "unwind/cursor.h"

/* Only a signal frame may lead to a lower address, so a limit on those
   ends every walk.  */
#define MAX_SIGNAL_FRAMES 1024

void
zzan_cursor_at (struct zzan_cursor *cursor, const ucontext_t *context)
{
  *cursor = (struct zzan_cursor) { .known = (1 << ZZAN_REGISTERS) - 1,
				   .interrupted = true };
  for (unsigned i = 0; i < ZZAN_REGISTERS; i++)
    cursor->registers[i] = zzan_context_register (context, i);
}

void
zzan_cursor_from (struct zzan_cursor *cursor,
		  const struct zzan_frame_registers *frame)
{
  *cursor = (struct zzan_cursor) {
    .registers = { [ZZAN_PC] = frame->pc, [ZZAN_SP] = frame->sp,
		   [ZZAN_FP] = frame->fp },
    .known = 1 << ZZAN_PC | 1 << ZZAN_SP | 1 << ZZAN_FP
  };
}

/* Set *VALUE to the word at ADDRESS and return true, if it can be read.
   CURSOR remembers which memory can.  */

static bool
load (struct zzan_cursor *cursor, uintptr_t address, uintptr_t *value)
{
  if (address % sizeof *value)
    return false;
  if (address < cursor->readable_low || address >= cursor->readable_high)
    {
      if (!zzan_readable_p (address))
	return false;
      uintptr_t page = align_down (address, ZZAN_SAFE_READ);
      if (page != cursor->readable_high)
	cursor->readable_low = page;
      cursor->readable_high = page + ZZAN_SAFE_READ;
    }
  *value = *(const uintptr_t *) address;
  return true;
}

/* Set *VALUE by RULE from CURSOR's frame and return true, if possible.  */

static bool
recover (struct zzan_cursor *cursor, struct zzan_rule rule, uintptr_t *value)
{
  if (rule.recovery == ZZAN_LOST || !(cursor->known >> rule.base & 1))
    return false;
  *value = cursor->registers[rule.base] + rule.offset;
  if (rule.recovery == ZZAN_LOAD && !load (cursor, *value, value))
    return false;
  *value += rule.addend;
  return true;
}

/* Set *ROW for CURSOR's frame and return true, if there is one.  */

static bool
find_row (const struct zzan_cursor *cursor, struct zzan_row *row)
{
  if (zzan_find_row (zzan_cursor_pc (cursor), row)
      && row->cfa.recovery != ZZAN_LOST)
    return true;
  if (!cursor->interrupted)
    return false;

  /* Most likely, a call has just been made: through a wild pointer, or to the
     procedure linkage table, whose rule is an expression that we do not
     know.  */
  *row = (struct zzan_row) {
    .cfa = { ZZAN_RETURN_SLOT, ZZAN_SP, ZZAN_SUM, 0 }
  };
  row->registers[ZZAN_PC]
    = (struct zzan_rule) { -ZZAN_RETURN_SLOT, ZZAN_CFA, ZZAN_LOAD, 0 };
  return true;
}

bool
zzan_step (struct zzan_cursor *cursor)
{
  struct zzan_row row;
  uintptr_t *registers = cursor->registers;
  if (!find_row (cursor, &row)
      || !recover (cursor, row.cfa, &registers[ZZAN_CFA]))
    {
      registers[ZZAN_CFA] = 0;
      return false;
    }
  cursor->known |= 1 << ZZAN_CFA;
  if (row.registers[ZZAN_SP].recovery == ZZAN_UNCHANGED)
    row.registers[ZZAN_SP] = (struct zzan_rule) { 0, ZZAN_CFA, ZZAN_SUM, 0 };

  uintptr_t caller[ZZAN_REGISTERS];
  uint32_t known = cursor->known & ~(1 << ZZAN_CFA);
  for (unsigned i = 0; i < ZZAN_REGISTERS; i++)
    {
      caller[i] = registers[i];
      if (row.registers[i].recovery == ZZAN_UNCHANGED)
	continue;
      known &= ~(1 << i);
      known |= recover (cursor, row.registers[i], &caller[i]) << i;
    }

  if (!(known >> ZZAN_PC & known >> ZZAN_SP & 1))
    return false;
  if (row.signal_frame ? ++cursor->signals > MAX_SIGNAL_FRAMES
      : (caller[ZZAN_PC] == 0
	 || caller[ZZAN_SP] + cursor->interrupted <= registers[ZZAN_SP]))
    return false;

  for (unsigned i = 0; i < ZZAN_REGISTERS; i++)
    registers[i] = caller[i];
  cursor->known = known;
  cursor->interrupted = row.signal_frame;
  return true;
}

bool
zzan_leave_runtime (struct zzan_cursor *cursor)
{
  while (zzan_own_code_p (zzan_cursor_pc (cursor)))
    if (!zzan_step (cursor))
      return false;
  return true;
}

size_t
zzan_collect_frames (struct zzan_cursor *cursor, uintptr_t pcs[ZZAN_MAX_FRAMES])
{
  size_t count = 0;
  while (count < ZZAN_MAX_FRAMES && zzan_leave_runtime (cursor))
    {
      pcs[count++] = zzan_cursor_pc (cursor);
      if (!zzan_step (cursor))
	break;
    }
  return count;
}

void
zzan_walk_stack (bool (*visit) (const struct zzan_call *, void *), void *data)
{
  struct zzan_cursor cursor;
  zzan_cursor_here (&cursor);
  while (zzan_step (&cursor))
    {
      struct zzan_call call = { cursor.registers[ZZAN_PC],
				cursor.registers[ZZAN_SP],
				cursor.interrupted };
      if (!visit (&call, data))
	break;
    }
}
