/* What the processor says of a fault.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/trap.h"

#include <signal.h>
#include "base/cpu.h"
#include "report/x86_64/decode.h"

/* The processor's exceptions, and the bits of a page fault's error code.  */
#define TRAP_STACK_SEGMENT 12
#define TRAP_PROTECTION 13
#define TRAP_PAGE 14
#define ERROR_WRITE 0x02
#define ERROR_FETCH 0x10

#define FLAG_ZERO 0x40

/* Describe in TRAP a page fault.  */

static void
explain_page_fault (struct zzan_trap *trap)
{
  greg_t code = trap->context->uc_mcontext.gregs[REG_ERR];
  uintptr_t address = trap->context->uc_mcontext.gregs[REG_CR2];
  trap->located = true;
  trap->access.address = address;
  trap->access.direction = code & ERROR_WRITE ? ZZAN_WRITE : ZZAN_READ;
  if (code & ERROR_FETCH)
    {
      trap->hint = (address < ZZAN_KERNEL_PAGE ? "pc points to the zero page"
		    : "pc points to memory that is not executable");
      return;
    }
  if (address < ZZAN_KERNEL_PAGE)
    trap->hint = "address points to the zero page";

  struct zzan_operand operands[2];
  for (unsigned i = zzan_decode (trap->context, operands); i--;)
    if (address - operands[i].address < operands[i].size)
      trap->access.size = operands[i].size;
}

/* Describe in TRAP a protection fault, which comes with no address.  */

static void
explain_protection_fault (struct zzan_trap *trap)
{
  struct zzan_operand operands[2];
  unsigned count = zzan_decode (trap->context, operands);
  for (unsigned i = 0; i < count && !trap->hint; i++)
    {
      trap->access = operands[i];
      uintptr_t first = operands[i].address;
      uintptr_t last = first + max_size (operands[i].size, 1) - 1;
      if ((first | last) >> ZZAN_ADDRESS_BITS)
	trap->hint = "address is outside the address space";
      else if (operands[i].size >= 16 && first % operands[i].size)
	trap->hint = "address is not aligned as the instruction needs";
    }
  trap->located = trap->hint;
  if (!trap->located)
    trap->hint = "the instruction may be a jump or return to a wild address";
}

void
zzan_read_trap (int signal, const ucontext_t *context, struct zzan_trap *trap)
{
  const greg_t *registers = context->uc_mcontext.gregs;
  greg_t number = registers[REG_TRAPNO];
  *trap = (struct zzan_trap) {
    .error = "SEGV", .context = context, .access.address = registers[REG_RIP],
    .denied = (signal == SIGSEGV && number == TRAP_PAGE
	       && !(registers[REG_ERR] & ERROR_FETCH))
  };
  if (signal == SIGFPE)
    trap->error = "FPE";
  /* A wild address raises SIGBUS, not SIGSEGV, if it is based on %rbp or
     %rsp.  It is the same error.  */
  else if (number == TRAP_PROTECTION || number == TRAP_STACK_SEGMENT)
    explain_protection_fault (trap);
  else
    {
      if (signal == SIGBUS)
	trap->error = "BUS";
      if (number == TRAP_PAGE)
	explain_page_fault (trap);
    }
}

bool
zzan_skip_probe (ucontext_t *context)
{
  size_t length = zzan_probe_length (context);
  if (!length)
    return false;
  context->uc_mcontext.gregs[REG_RIP] += length;
  context->uc_mcontext.gregs[REG_EFL] &= ~FLAG_ZERO;
  return true;
}
