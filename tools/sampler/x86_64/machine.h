/* A model of a thread, to foresee the instructions that it is about to run.

   It does the integer arithmetic of which addresses and branches are made.
   Whatever else an instruction changes becomes unknown.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef SAMPLER_MACHINE_H
#define SAMPLER_MACHINE_H

#include <ucontext.h>
#include "x86_64/instruction.h"
#include "view.h"

#define MACHINE_INSTRUCTIONS 128

struct machine
{
  uintptr_t pc;
  uint64_t registers[REGISTERS];
  uint8_t known_bytes[REGISTERS];	/* Counted from the lowest.  */
  uint16_t flags, known_flags;
  unsigned steps, decodings;
  struct decoder_room room;
  /* Those decoded since machine_reset, by the low bits of their pc.  */
  uintptr_t pcs[MACHINE_INSTRUCTIONS];
  struct instruction instructions[MACHINE_INSTRUCTIONS];
  struct view view;
};

/* Make MACHINE a model of THREAD, the caller, as it was in CONTEXT.  */
void machine_reset (struct machine *machine, pid_t thread,
		    const ucontext_t *context);

/* Return the instruction at PC.  It lasts until the next call.  */
const struct instruction *machine_fetch (struct machine *machine, uintptr_t pc);

/* Return the address of the memory that INSTRUCTION names.  */
struct value machine_address (const struct machine *machine,
			      const struct instruction *instruction);

/* Run INSTRUCTION, the next.  Return false if what follows is unknown.  */
bool machine_step (struct machine *machine,
		   const struct instruction *instruction);

/* Return the work done since machine_reset, in units of one step.  */
unsigned machine_effort (const struct machine *machine);

#endif /* SAMPLER_MACHINE_H */
