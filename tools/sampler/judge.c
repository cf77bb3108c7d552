/* Decide whether an instruction's access to the heap is surely a bug.

   Machine code does what the source may not.  Compilers and libraries read
   whole words and vectors that reach past an object, and ignore the excess.
   Each rule here gives up some bugs to stay clear of one such habit.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <gnu/libc-version.h>
#include <link.h>
#include "judge.h"
#include "rezzan-private.h"

/* The widest access that is not a vector's.  */
#define WORD 8

/* A vector loop may be unrolled this many times, or to this many bytes,
   and test for the end only after all the loads.  */
#define UNROLLING 4
#define MIN_VECTOR_REACH 128

/* A load that was hoisted out of a branch is used within this many
   instructions.  */
#define HOISTING_DISTANCE 6

/* The string functions of the C library and the dynamic linker read far
   beyond their operands.  The runtime checks the former by their
   arguments.  */
static struct zzan_range c_library, loader;
static struct zzan_range runtime, sampler;

void
judge_start (void)
{
  /* The address of a function of libc's may be that of a program's stub.  */
  c_library = __rezzan_sample_module ((uintptr_t) gnu_get_libc_version ());
  loader = __rezzan_sample_module (_r_debug.r_ldbase);
  runtime = __rezzan_sample_module ((uintptr_t) __rezzan_sample_judge);
  sampler = __rezzan_sample_module ((uintptr_t) judge_start);
}

bool
judge_own_code_p (uintptr_t pc)
{
  return zzan_in_range_p (&runtime, pc) || zzan_in_range_p (&sampler, pc);
}

/* Return true if some byte from START to END is not the heap's, or is in a
   live block.  Blocks start on words, so one test for each is enough.  */

static bool
any_good_p (uintptr_t start, uintptr_t end)
{
  size_t room;
  for (uintptr_t at = start; at < end; at = align_down (at + WORD, WORD))
    if (!__rezzan_sample_room (at, &room) || room != 0)
      return true;
  return false;
}

/* Return true if LOAD, which reads ADDRESS in MACHINE, may be one of two
   from adjacent fields, of which a conditional move keeps the other.  The
   block may have been allocated without the second field.  */

static bool
hoisted_p (struct machine *machine, const struct instruction *load,
	   uintptr_t address)
{
  if (load->address.index != NO_REGISTER || load->address.displacement == 0
      || !any_good_p (address - load->size, address))
    return false;

  uintptr_t pc = load->pc;
  for (unsigned i = 0; i < HOISTING_DISTANCE; i++)
    {
      const struct instruction *next = machine_fetch (machine, pc);
      if (next->operation == OP_MOVE_IF)
	return true;
      pc += next->length;
    }
  return false;
}

/* Return true if LOAD reads ADDRESS in MACHINE by way of a pointer into the
   same freed block, which did not come of rounding a good pointer down by
   less than REACH.  */

static bool
dangling_p (const struct machine *machine, const struct instruction *load,
	    uintptr_t address, size_t reach)
{
  struct zzan_fault fault;
  if (load->address.base == NO_REGISTER
      || !__rezzan_sample_judge (address, &fault)
      || fault.error != ZZAN_USE_AFTER_FREE)
    return false;

  uintptr_t pointer = machine->registers[load->address.base];
  return (pointer >= fault.object.start && pointer <= address
	  && !any_good_p (address, address + load->size)
	  && !any_good_p (pointer,
			  pointer + min_size (pointer & -pointer, reach)));
}

/* Return true if correct code might have INSTRUCTION in MACHINE access
   ADDRESS, although some of the bytes there are bad.  */

static bool
excusable_p (struct machine *machine, const struct instruction *instruction,
	     uintptr_t address)
{
  size_t size = instruction->size;
  if (zzan_in_range_p (&c_library, instruction->pc)
      || zzan_in_range_p (&loader, instruction->pc))
    return true;

  /* Bit-fields and the tails of strings go by whole words.  */
  if (size <= WORD)
    return (any_good_p (address, address + size)
	    || (!instruction->writes
		&& hoisted_p (machine, instruction, address)));

  size_t reach = max_size (UNROLLING * size, MIN_VECTOR_REACH);
  return (!instruction->writes
	  && any_good_p (address - reach, address + reach)
	  && !dangling_p (machine, instruction, address, reach));
}

bool
judge_access (struct machine *machine, const struct instruction *instruction,
	      struct zzan_fault *fault)
{
  if (!instruction->reads && !instruction->writes)
    return false;
  struct value address = machine_address (machine, instruction);
  size_t room;
  if (!address.known || !__rezzan_sample_room (address.bits, &room)
      || room >= instruction->size
      || excusable_p (machine, instruction, address.bits))
    return false;

  /* Another thread may have been changing the records, so ask again.  */
  return __rezzan_sample_judge (address.bits + room, fault);
}
