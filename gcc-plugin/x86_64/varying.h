/* The instructions whose results differ between two copies of a process.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_X86_64_VARYING_H
#define REZZAN_X86_64_VARYING_H

/* Return true if the TEXT of an `asm' has such an instruction.  */
bool varying_assembly_p (const char *text);

/* Return true if the target's built-in function DECL is one.  */
bool varying_builtin_p (tree decl);

#endif /* REZZAN_X86_64_VARYING_H */
