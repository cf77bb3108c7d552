/* The assembly that is written outside the unit's functions.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "x86_64/output.h"

void
output_forwarder (const char *label, const char *callee,
		  std::initializer_list<const char *> symbols)
{
  static const char *const registers[] = { "rdi", "rsi", "rdx", "rcx" };
  gcc_assert (symbols.size () <= ARRAY_SIZE (registers));

  /* With this function's entry, even a module that has only data has the unwind
     tables that the runtime looks for.  */
  fprintf (asm_out_file, "\t.att_syntax\n%s:\n\t.cfi_startproc\n\tendbr64\n",
	   label);
  const char *const *next = registers;
  for (const char *symbol : symbols)
    fprintf (asm_out_file, "\t.hidden %s\n\tlea %s(%%rip), %%%s\n", symbol,
	     symbol, *next++);
  fprintf (asm_out_file, "\tjmp *%s@GOTPCREL(%%rip)\n\t.cfi_endproc\n", callee);
}

std::string
tls_offset_expression (const std::string &label)
{
  return label + "@dtpoff";
}

std::string
got_entry_expression (const std::string &symbol)
{
  return symbol + "@GOTPCREL";
}
