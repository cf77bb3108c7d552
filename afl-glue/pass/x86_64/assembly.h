/* The machine code and data of coverage.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_X86_64_ASSEMBLY_H
#define REZZAN_X86_64_ASSEMBLY_H

/* Stop if the options choose an ABI that we do not support.  */
void check_target_abi ();

/* Emit COUNT guards for the function DECL, and return their label.  They
   join its COMDAT group, so that discarded copies take no room in the
   map.  */
std::string emit_guards (tree decl, unsigned count);

/* Return a statement that counts the edge with the INDEXth of GUARDS.  */
gasm *build_counter (const std::string &guards, unsigned index);

/* Return a statement that sets RESULT to whether the fuzzer wants
   comparisons logged.  */
gasm *build_logging_test (tree result);

/* Emit the module's links and the constructor that connects them, if the
   unit's code needs them.  */
void emit_module_support ();

#endif /* REZZAN_X86_64_ASSEMBLY_H */
