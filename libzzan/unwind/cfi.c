/* Read the call frame information that says how to leave a function.

   libgcc's unwinder will not do: it faults or aborts on a smashed stack,
   and keeps to itself the rules that trace.c has to cache.  Of DWARF's
   expressions, this knows those that realigned frames, signal frames and
   assembly code use in practice: a register and an offset, perhaps
   loaded, perhaps plus a constant.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "unwind/cfi.h"

/* From the DWARF standard, less the prefix DW_.  */

enum
{
  CFA_nop = 0x00,
  CFA_advance_loc1 = 0x02,
  CFA_advance_loc2 = 0x03,
  CFA_advance_loc4 = 0x04,
  CFA_offset_extended = 0x05,
  CFA_restore_extended = 0x06,
  CFA_undefined = 0x07,
  CFA_same_value = 0x08,
  CFA_register = 0x09,
  CFA_remember_state = 0x0a,
  CFA_restore_state = 0x0b,
  CFA_def_cfa = 0x0c,
  CFA_def_cfa_register = 0x0d,
  CFA_def_cfa_offset = 0x0e,
  CFA_def_cfa_expression = 0x0f,
  CFA_expression = 0x10,
  CFA_offset_extended_sf = 0x11,
  CFA_def_cfa_sf = 0x12,
  CFA_def_cfa_offset_sf = 0x13,
  CFA_val_offset = 0x14,
  CFA_val_offset_sf = 0x15,
  CFA_val_expression = 0x16,
  CFA_GNU_args_size = 0x2e,
  /* These have an operand in their low six bits.  */
  CFA_advance_loc = 0x40,
  CFA_offset = 0x80,
  CFA_restore = 0xc0,

  OP_deref = 0x06,
  OP_plus_uconst = 0x23,
  OP_breg0 = 0x70,

  EH_PE_uleb128 = 0x01,
  EH_PE_udata4 = 0x03,
  EH_PE_pcrel_sdata4 = 0x1b,
  EH_PE_datarel_sdata4 = 0x3b
};

/* How many rows may be remembered at once.  Compilers use one.  */
#define MAX_REMEMBERED 3

/* The state of the interpreter.  */

struct machine
{
  const uint8_t *next;
  uintptr_t location;		/* Where ROW starts to hold.  */
  uint64_t code_factor;
  int64_t data_factor;
  struct zzan_row *row;
  struct zzan_row initial, remembered[MAX_REMEMBERED];
  unsigned depth;
  /* The rule for the CFA at the first instruction so far that has a frame.  */
  struct zzan_rule first_frame;
};

/* Read an integer of SIZE bytes.  */

static uint64_t
read_fixed (struct machine *m, unsigned size)
{
  uint64_t value = 0;
  for (unsigned i = 0; i < size; i++)
    value |= (uint64_t) *m->next++ << 8 * i;
  return value;
}

/* Read an unsigned LEB128 number.  */

static uint64_t
read_unsigned (struct machine *m)
{
  uint64_t value = 0;
  unsigned shift = 0;
  do
    {
      value |= (uint64_t) (*m->next & 0x7f) << shift % 64;
      shift += 7;
    }
  while (*m->next++ & 0x80);
  return value;
}

/* Read a signed LEB128 number.  */

static int64_t
read_signed (struct machine *m)
{
  const uint8_t *start = m->next;
  uint64_t value = read_unsigned (m);
  size_t bits = 7 * (m->next - start);
  return bits < 64 && m->next[-1] & 0x40 ? value | -1UL << bits : value;
}

/* Read an offset that counts in the CIE's unit, and is signed if SIGN.  */

static int64_t
read_factored (struct machine *m, bool sign)
{
  return (sign ? read_signed (m) : (int64_t) read_unsigned (m))
	 * m->data_factor;
}

/* Read a value in ENCODING, whose low bits give its width.  The result is
   not relocated, so it is of use only for a length.  */

static uint64_t
read_encoded (struct machine *m, uint8_t encoding)
{
  unsigned width = encoding & 7;
  if (width == EH_PE_uleb128)
    return read_unsigned (m);
  return read_fixed (m, width ? 1U << (width - 1) : sizeof (void *));
}

/* Return the rule for RECOVERY from register BASE and OFFSET.  */

static struct zzan_rule
make_rule (enum zzan_recovery recovery, uint64_t base, int64_t offset)
{
  if (offset != (int32_t) offset)
    recovery = ZZAN_LOST;
  return (struct zzan_rule) { offset, base, recovery, 0 };
}

/* Return the rule for the sum of OFFSET and the machine register BASE.  */

static struct zzan_rule
register_rule (uint64_t base, int64_t offset)
{
  return make_rule (base < ZZAN_REGISTERS ? ZZAN_SUM : ZZAN_LOST, base,
		    offset);
}

/* Read an expression, and return the rule for its value or, if LOAD, for
   the word at that address.  */

static struct zzan_rule
read_expression (struct machine *m, bool load)
{
  size_t length = read_unsigned (m);
  const uint8_t *end = m->next + length;
  uint8_t base = *m->next++ - OP_breg0;
  struct zzan_rule rule = { .recovery = ZZAN_LOST };
  if (base < ZZAN_REGISTERS)
    rule = register_rule (base, read_signed (m));

  if (rule.recovery == ZZAN_SUM && load)
    rule.recovery = ZZAN_LOAD;
  else if (rule.recovery == ZZAN_SUM && m->next < end && *m->next == OP_deref)
    {
      m->next++;
      rule.recovery = ZZAN_LOAD;
      if (m->next < end && *m->next++ == OP_plus_uconst)
	rule.addend = read_unsigned (m);
    }
  if (m->next != end)
    rule.recovery = ZZAN_LOST;
  m->next = end;
  return rule;
}

/* Carry out OPERATION, which gives the register NUMBER a new rule.  Return
   false if it is unknown.  */

static bool
change_register (struct machine *m, uint8_t operation, uint64_t number)
{
  struct zzan_rule rule = { .recovery = ZZAN_UNCHANGED };
  switch (operation)
    {
    case CFA_offset_extended:
    case CFA_offset_extended_sf:
      rule = make_rule (ZZAN_LOAD, ZZAN_CFA,
			read_factored (m, operation != CFA_offset_extended));
      break;
    case CFA_val_offset:
    case CFA_val_offset_sf:
      rule = make_rule (ZZAN_SUM, ZZAN_CFA,
			read_factored (m, operation != CFA_val_offset));
      break;
    case CFA_restore_extended:
      if (number < ZZAN_REGISTERS)
	rule = m->initial.registers[number];
      break;
    case CFA_undefined:
      rule.recovery = ZZAN_LOST;
      break;
    case CFA_same_value:
      break;
    case CFA_register:
      rule = register_rule (read_unsigned (m), 0);
      break;
    case CFA_expression:
    case CFA_val_expression:
      rule = read_expression (m, operation == CFA_expression);
      break;
    default:
      return false;
    }
  if (number < ZZAN_REGISTERS)
    m->row->registers[number] = rule;
  return true;
}

/* Read the size of the pushed arguments, which matters only if it is the
   plugin's mark.  */

static void
read_code_mark (struct machine *m)
{
  _Static_assert (REZZAN_CODE_MARK == CFA_GNU_args_size, "it is that");
  const uint8_t *shortest = m->next + 1;
  if (read_unsigned (m) == 0 && m->next > shortest)
    {
      m->row->checked = true;
      m->row->code_flags = m->next - shortest - 1;
    }
}

/* Carry out the next instruction.  Return false if that is impossible.  */

static bool
execute (struct machine *m)
{
  struct zzan_rule *cfa = &m->row->cfa;
  uint8_t operation = *m->next++;
  uint8_t operand = operation & 0x3f;
  uint64_t base;

  switch (operation >= CFA_advance_loc ? operation - operand : operation)
    {
    case CFA_nop:
      return true;
    case CFA_GNU_args_size:
      read_code_mark (m);
      return true;

    case CFA_advance_loc:
      m->location += operand * m->code_factor;
      return true;
    case CFA_advance_loc1:
    case CFA_advance_loc2:
    case CFA_advance_loc4:
      m->location += (read_fixed (m, 1 << (operation - CFA_advance_loc1))
		      * m->code_factor);
      return true;

    case CFA_remember_state:
      if (m->depth == MAX_REMEMBERED)
	return false;
      m->remembered[m->depth++] = *m->row;
      return true;
    case CFA_restore_state:
      if (m->depth == 0)
	return false;
      *m->row = m->remembered[--m->depth];
      return true;

    case CFA_def_cfa:
      base = read_unsigned (m);
      *cfa = register_rule (base, read_unsigned (m));
      return true;
    case CFA_def_cfa_sf:
      base = read_unsigned (m);
      *cfa = register_rule (base, read_factored (m, true));
      return true;
    case CFA_def_cfa_register:
      *cfa = register_rule (read_unsigned (m), cfa->offset);
      return true;
    case CFA_def_cfa_offset:
      *cfa = register_rule (cfa->base, read_unsigned (m));
      return true;
    case CFA_def_cfa_offset_sf:
      *cfa = register_rule (cfa->base, read_factored (m, true));
      return true;
    case CFA_def_cfa_expression:
      *cfa = read_expression (m, false);
      return true;

    case CFA_offset:
      return change_register (m, CFA_offset_extended, operand);
    case CFA_restore:
      return change_register (m, CFA_restore_extended, operand);
    default:
      return change_register (m, operation, read_unsigned (m));
    }
}

/* Return true if CFA is the rule for code that has made no frame.  */

static bool
frameless_p (struct zzan_rule cfa)
{
  return cfa.base == ZZAN_SP && cfa.offset == ZZAN_RETURN_SLOT;
}

/* The row of M is complete for some instruction.  */

static void
finish_row (struct machine *m)
{
  if (frameless_p (m->first_frame))
    m->first_frame = m->row->cfa;
}

/* Carry out the instructions before END, as far as they bear on PC.  */

static bool
run (struct machine *m, const uint8_t *end, uintptr_t pc)
{
  while (m->next < end && m->location <= pc)
    {
      uintptr_t location = m->location;
      if (!execute (m))
	return false;
      if (m->location != location)
	finish_row (m);
    }
  return true;
}

/* Start on the CIE or FDE at ENTRY, and return its end.  */

static const uint8_t *
open_entry (struct machine *m, const uint8_t *entry)
{
  m->next = entry;
  size_t length = read_fixed (m, 4);
  return m->next + length;
}

/* Read the data that the letters of AUGMENTATION announce.  Return the
   encoding of the pointers in the FDEs.  */

static uint8_t
read_augmentation (struct machine *m, const char *augmentation)
{
  uint8_t encoding = 0;
  size_t length = read_unsigned (m);
  const uint8_t *end = m->next + length;
  for (; *augmentation; augmentation++)
    if (*augmentation == 'R')
      encoding = *m->next++;
    else if (*augmentation == 'P')
      read_encoded (m, *m->next++);
    else if (*augmentation == 'L')
      m->next++;
    else if (*augmentation == 'S')
      m->row->signal_frame = true;
  m->next = end;
  return encoding;
}

/* A module's .eh_frame_hdr, in the one form that linkers write.  Its offsets
   count from its start.  */

struct unwind_index
{
  uint8_t version, frame_encoding, count_encoding, entry_encoding;
  int32_t frame;
  uint32_t count;
  struct
  {
    int32_t start, fde;
  } entries[];			/* In order of START.  */
};

bool
zzan_unwindable_p (const struct zzan_module *module)
{
  const struct unwind_index *index = (const void *) module->unwind_index;
  return (index && index->frame_encoding == EH_PE_pcrel_sdata4
	  && index->count_encoding == EH_PE_udata4
	  && index->entry_encoding == EH_PE_datarel_sdata4);
}

/* Return the last FDE whose code starts at or before PC in the same module,
   and set *START to where that is; or return null.  */

static const uint8_t *
find_fde (uintptr_t pc, uintptr_t *start)
{
  struct zzan_module module;
  if (!zzan_find_module (pc, &module) || !zzan_unwindable_p (&module))
    return NULL;

  const struct unwind_index *index = (const void *) module.unwind_index;
  intptr_t offset = pc - (uintptr_t) index;
  size_t low = 0, high = index->count;
  while (low < high)
    {
      size_t middle = (low + high) / 2;
      if (index->entries[middle].start <= offset)
	low = middle + 1;
      else
	high = middle;
    }
  if (low == 0)
    return NULL;
  *start = (uintptr_t) index + index->entries[low - 1].start;
  return module.unwind_index + index->entries[low - 1].fde;
}

/* As zzan_find_row, using M.  */

static bool
interpret (struct machine *m, uintptr_t pc, struct zzan_row *row)
{
  const uint8_t *fde = find_fde (pc, &m->location);
  if (!fde)
    return false;

  *row = (struct zzan_row) { .start = m->location, .cfa.recovery = ZZAN_LOST };
  row->registers[ZZAN_PC].recovery = ZZAN_LOST;
  m->row = row;
  m->initial = *row;
  m->depth = 0;
  m->first_frame = register_rule (ZZAN_SP, ZZAN_RETURN_SLOT);

  /* An FDE starts with the distance back to its CIE.  */
  const uint8_t *fde_end = open_entry (m, fde);
  size_t distance = read_fixed (m, 4);
  const uint8_t *fde_body = m->next;
  const uint8_t *cie_end = open_entry (m, fde + 4 - distance);

  /* Skip the CIE's mark and version.  */
  m->next += 5;
  const char *augmentation = (const char *) m->next;
  while (*m->next)
    m->next++;
  m->next++;
  m->code_factor = read_unsigned (m);
  m->data_factor = read_signed (m);
  if (*m->next++ != ZZAN_PC || *augmentation != 'z')
    return false;
  uint8_t encoding = read_augmentation (m, augmentation);
  if (!run (m, cie_end, pc))
    return false;
  m->initial = *row;

  /* Next come the start and length of the code, and an augmentation.  */
  m->next = fde_body;
  read_encoded (m, encoding);
  if (pc - row->start >= read_encoded (m, encoding))
    return false;
  read_augmentation (m, "");
  return run (m, fde_end, pc);
}

bool
zzan_find_row (uintptr_t pc, struct zzan_row *row)
{
  struct machine m;
  return interpret (&m, pc, row);
}

/* Return true if the instruction at PC may be in the cold part of a function
   in which another instruction has the rule CFA.

   Nothing links the two parts.  But a function builds its frame by steps from
   nothing, and a cold part is entered with the frame made.  It may start with
   code that needs none, and then has the whole frame at once.  */

static bool
in_cold_part_p (uintptr_t pc, struct zzan_rule cfa)
{
  struct machine m;
  struct zzan_row row;
  if (!interpret (&m, pc, &row))
    return false;
  finish_row (&m);
  return ((m.first_frame.base == cfa.base && m.first_frame.offset == cfa.offset)
	  || (zzan_find_row (row.start, &row) && !frameless_p (row.cfa)));
}

bool
zzan_same_function_p (uintptr_t a, uintptr_t b)
{
  struct zzan_row a_row, b_row;
  return (zzan_find_row (a, &a_row) && zzan_find_row (b, &b_row)
	  && (a_row.start == b_row.start || in_cold_part_p (a, b_row.cfa)
	      || in_cold_part_p (b, a_row.cfa)));
}
