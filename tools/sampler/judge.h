/* Decide whether an instruction's access to the heap is surely a bug.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef SAMPLER_JUDGE_H
#define SAMPLER_JUDGE_H

#include "base/fault.h"
#include "x86_64/machine.h"

/* Find the modules whose code is not judged.  */
void judge_start (void);

/* Return true if the code at PC is the runtime's or the sampler's.  */
bool judge_own_code_p (uintptr_t pc);

/* If INSTRUCTION, the next in MACHINE, makes an access that no correct
   program does, describe it in *FAULT and return true.  */
bool judge_access (struct machine *machine,
		   const struct instruction *instruction,
		   struct zzan_fault *fault);

#endif /* SAMPLER_JUDGE_H */
