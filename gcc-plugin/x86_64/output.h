/* The assembly that is written outside the unit's functions.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_X86_64_OUTPUT_H
#define REZZAN_X86_64_OUTPUT_H

/* Write a function called LABEL that passes to CALLEE, a function of the
   runtime, the addresses of SYMBOLS, which belong to the module.  Nothing
   that GCC compiles may follow it.  */
void output_forwarder (const char *label, const char *callee,
		       std::initializer_list<const char *> symbols);

/* Return an expression for the offset of the thread-local LABEL in its
   module's TLS block.  */
std::string tls_offset_expression (const std::string &label);

/* Return an expression for the distance from where it stands to the entry for
   SYMBOL in the GOT.  */
std::string got_entry_expression (const std::string &symbol);

#endif /* REZZAN_X86_64_OUTPUT_H */
