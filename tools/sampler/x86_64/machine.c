/* A model of a thread, to foresee the instructions that it is about to run.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "x86_64/machine.h"

/* About how many steps take as long as these do.  */
#define DECODING_EFFORT 10
#define LINE_EFFORT 50

enum
{
  CARRY = 1 << 0,
  ZERO = 1 << 6,
  SIGN = 1 << 7,
  OVERFLOW = 1 << 11,
  ALL_FLAGS = CARRY | ZERO | SIGN | OVERFLOW
};

static const struct value unknown = { 0, false };

/* Return BITS as a known value.  */

static inline struct value
known (uint64_t bits)
{
  return (struct value) { bits, true };
}

/* Return the low SIZE bytes of BITS, extended with zeros or their sign.  */

static inline uint64_t
zero_extend (uint64_t bits, unsigned size)
{
  return bits << (64 - 8 * size) >> (64 - 8 * size);
}

static inline int64_t
sign_extend (uint64_t bits, unsigned size)
{
  return (int64_t) (bits << (64 - 8 * size)) >> (64 - 8 * size);
}

void
machine_reset (struct machine *machine, pid_t thread, const ucontext_t *context)
{
  static const uint8_t slots[REGISTERS] = {
    REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
    REG_R8, REG_R9, REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15
  };

  const greg_t *saved = context->uc_mcontext.gregs;
  for (unsigned i = 0; i < REGISTERS; i++)
    {
      machine->registers[i] = saved[slots[i]];
      machine->known_bytes[i] = 8;
    }
  machine->pc = saved[REG_RIP];
  machine->flags = saved[REG_EFL];
  machine->known_flags = ALL_FLAGS;
  machine->steps = machine->decodings = 0;
  for (unsigned i = 0; i < MACHINE_INSTRUCTIONS; i++)
    machine->pcs[i] = ~i;
  view_reset (&machine->view, thread);
}

const struct instruction *
machine_fetch (struct machine *machine, uintptr_t pc)
{
  unsigned slot = pc % MACHINE_INSTRUCTIONS;
  if (machine->pcs[slot] != pc)
    {
      uint8_t code[MAX_INSTRUCTION_LENGTH];
      size_t length = view_copy (&machine->view, pc, code, sizeof code);
      instruction_decode (&machine->instructions[slot], pc, code, length,
			  &machine->room);
      machine->pcs[slot] = pc;
      machine->decodings++;
    }
  return &machine->instructions[slot];
}

unsigned
machine_effort (const struct machine *machine)
{
  return (machine->steps + machine->decodings * DECODING_EFFORT
	  + machine->view.count * LINE_EFFORT);
}

/* Return the low SIZE bytes of MACHINE's register NUMBER, or 0 for
   NO_REGISTER.  */

static inline struct value
get_register (const struct machine *machine, unsigned number, unsigned size)
{
  if (number == NO_REGISTER)
    return known (0);
  return (struct value) { zero_extend (machine->registers[number], size),
			  machine->known_bytes[number] >= size };
}

/* Write VALUE, of SIZE bytes, to MACHINE's register NUMBER.  */

static inline void
set_register (struct machine *machine, unsigned number, unsigned size,
	      struct value value)
{
  uint64_t *bits = &machine->registers[number];
  uint8_t *known_bytes = &machine->known_bytes[number];
  /* Only a write of one or two bytes spares the others.  */
  *bits = size < 4 ? *bits - zero_extend (*bits, size) : 0;
  *bits |= zero_extend (value.bits, size);
  *known_bytes = (!value.known ? 0
		  : size < 4 ? max_size (*known_bytes, size) : 8);
}

struct value
machine_address (const struct machine *machine,
		 const struct instruction *instruction)
{
  const struct address *address = &instruction->address;
  struct value base = get_register (machine, address->base, 8);
  struct value index = get_register (machine, address->index, 8);
  uint64_t sum = (base.bits + index.bits * address->scale
		  + address->displacement);
  if (address->thread_relative)
    sum += (uintptr_t) __builtin_thread_pointer ();
  return (struct value) { sum, base.known && index.known };
}

/* Return OPERAND of INSTRUCTION in MACHINE.  */

static struct value
get (struct machine *machine, const struct instruction *instruction,
     const struct operand *operand)
{
  struct value address;
  switch (operand->kind)
    {
    case OPERAND_REGISTER:
      return get_register (machine, operand->value, operand->size);
    case OPERAND_CONSTANT:
      return known (operand->value);
    case OPERAND_MEMORY:
      address = machine_address (machine, instruction);
      return (address.known
	      ? view_load (&machine->view, address.bits, operand->size)
	      : unknown);
    default:
      return unknown;
    }
}

/* Make unknown the memory and registers that INSTRUCTION writes in MACHINE.
   Return false if it might write anywhere.  */

static bool
forget (struct machine *machine, const struct instruction *instruction)
{
  if (instruction->writes)
    {
      struct value address = machine_address (machine, instruction);
      if (!address.known
	  || !view_store (&machine->view, address.bits, instruction->size,
			  unknown))
	return false;
    }
  for (unsigned set = instruction->changed_registers; set; set &= set - 1)
    machine->known_bytes[__builtin_ctz (set)] = 0;
  return true;
}

/* Write VALUE to the target of INSTRUCTION in MACHINE.  Return false if
   that might be anywhere.  */

static bool
put (struct machine *machine, const struct instruction *instruction,
     struct value value)
{
  const struct operand *target = &instruction->target;
  struct value address;
  switch (target->kind)
    {
    case OPERAND_REGISTER:
      set_register (machine, target->value, target->size, value);
      return true;
    case OPERAND_MEMORY:
      address = machine_address (machine, instruction);
      return (address.known
	      && view_store (&machine->view, address.bits, target->size,
			     value));
    default:
      return forget (machine, instruction);
    }
}

/* Return whether the condition of INSTRUCTION holds in MACHINE.  */

static struct value
test_condition (const struct machine *machine,
		const struct instruction *instruction)
{
  /* The even conditions, each of which holds if one of its flags is set.
     LESS stands for SIGN unlike OVERFLOW.  Parity is not followed.  */
  enum { PARITY = 1 << 2, LESS = 1 << 15 };
  static const uint16_t conditions[] = {
    OVERFLOW, CARRY, ZERO, CARRY | ZERO, SIGN, PARITY, LESS, LESS | ZERO
  };

  unsigned flags = machine->flags & ALL_FLAGS;
  unsigned known_flags = machine->known_flags;
  if (!(flags & SIGN) != !(flags & OVERFLOW))
    flags |= LESS;
  if ((known_flags & SIGN) && (known_flags & OVERFLOW))
    known_flags |= LESS;

  unsigned wanted = conditions[instruction->condition / 2];
  bool holds = flags & wanted, negated = instruction->condition & 1;
  return (struct value) { holds != negated,
			  (known_flags & wanted) == wanted };
}

/* Set those of MACHINE's flags that are in WHICH to FLAGS.  */

static inline void
set_flags (struct machine *machine, unsigned which, unsigned flags)
{
  machine->flags = (machine->flags & ~which) | (flags & which);
  machine->known_flags |= which;
}

/* Return the result of the arithmetic INSTRUCTION on LEFT and RIGHT, and
   set the flags of MACHINE that follow from it.  */

static uint64_t
calculate (struct machine *machine, const struct instruction *instruction,
	   uint64_t left, uint64_t right)
{
  /* With the operands in the top bits, every size overflows alike.  */
  unsigned size = instruction->target.size, spare = 64 - 8 * size;
  uint64_t a = left << spare, b = right << spare, result;
  unsigned count = right % (size == 8 ? 64 : 32);
  unsigned which = ALL_FLAGS, shift_flags = count ? ZERO | SIGN : 0;
  bool carry = false, overflow = false;
  int64_t ignored;

  switch (instruction->operation)
    {
    case OP_ADD:
      carry = __builtin_add_overflow (a, b, &result);
      overflow = __builtin_add_overflow ((int64_t) a, (int64_t) b, &ignored);
      break;
    case OP_SUBTRACT:
      carry = __builtin_sub_overflow (a, b, &result);
      overflow = __builtin_sub_overflow ((int64_t) a, (int64_t) b, &ignored);
      break;
    case OP_AND:
      result = a & b;
      break;
    case OP_OR:
      result = a | b;
      break;
    case OP_XOR:
      result = a ^ b;
      break;
    case OP_SHIFT_LEFT:
      result = a << count;
      which = shift_flags;
      break;
    case OP_SHIFT_RIGHT:
      result = a >> count;
      which = shift_flags;
      break;
    case OP_SHIFT_RIGHT_SIGNED:
      result = (int64_t) a >> count;
      which = shift_flags;
      break;
    default:
      return left * right;
    }

  set_flags (machine, which & instruction->changed_flags,
	     ((carry ? CARRY : 0) | (overflow ? OVERFLOW : 0)
	      | ((result >> spare) ? 0 : ZERO) | ((result >> 63) ? SIGN : 0)));
  return result >> spare;
}

/* Return what INSTRUCTION, which does not jump, writes to its target in
   MACHINE.  */

static struct value
evaluate (struct machine *machine, const struct instruction *instruction)
{
  const struct operand *left = &instruction->left, *right = &instruction->right;
  struct value a, b;
  switch (instruction->operation)
    {
    case OP_MOVE:
      return get (machine, instruction, right);
    case OP_MOVE_SIGNED:
      b = get (machine, instruction, right);
      return b.known ? known (sign_extend (b.bits, right->size)) : unknown;
    case OP_MOVE_IF:
      a = test_condition (machine, instruction);
      return a.known ? get (machine, instruction, a.bits ? right : left) : a;
    case OP_SET_IF:
      return test_condition (machine, instruction);
    case OP_LOAD_ADDRESS:
      return machine_address (machine, instruction);
    default:
      a = get (machine, instruction, left);
      b = get (machine, instruction, right);
      return (a.known && b.known
	      ? known (calculate (machine, instruction, a.bits, b.bits))
	      : unknown);
    }
}

/* Push VALUE on MACHINE's stack.  Return false if that is not in view.  */

static bool
push (struct machine *machine, struct value value)
{
  machine->registers[RSP] -= 8;
  return (machine->known_bytes[RSP] == 8
	  && view_store (&machine->view, machine->registers[RSP], 8, value));
}

/* Pop a word from MACHINE's stack, and return it.  */

static struct value
pop (struct machine *machine)
{
  machine->registers[RSP] += 8;
  return (machine->known_bytes[RSP] == 8
	  ? view_load (&machine->view, machine->registers[RSP] - 8, 8)
	  : unknown);
}

/* Have MACHINE go on at PLACE.  Return false if that is unknown.  */

static bool
jump (struct machine *machine, struct value place)
{
  machine->pc = place.bits;
  return place.known;
}

bool
machine_step (struct machine *machine, const struct instruction *instruction)
{
  const struct operand *right = &instruction->right;
  struct value value;

  machine->steps++;
  machine->pc += instruction->length;
  machine->known_flags &= ~instruction->changed_flags;
  switch (instruction->operation)
    {
    case OP_STOP:
      return false;
    case OP_OPAQUE:
      return forget (machine, instruction);
    case OP_PUSH:
      return push (machine, get (machine, instruction, right));
    case OP_POP:
      return put (machine, instruction, pop (machine));
    case OP_LEAVE:
      set_register (machine, RSP, 8, get_register (machine, RBP, 8));
      set_register (machine, RBP, 8, pop (machine));
      return true;
    case OP_JUMP:
      return jump (machine, get (machine, instruction, right));
    case OP_JUMP_IF:
      value = test_condition (machine, instruction);
      if (value.bits)
	machine->pc = right->value;
      return value.known;
    case OP_CALL:
      value = get (machine, instruction, right);
      return push (machine, known (machine->pc)) && jump (machine, value);
    case OP_RETURN:
      return jump (machine, pop (machine));
    default:
      return put (machine, instruction, evaluate (machine, instruction));
    }
}
