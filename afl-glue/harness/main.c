/* The `main' of a libFuzzer harness that has none of its own.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "libfuzzer.h"

/* The linker takes this if the archive comes before the program's own.  */

__attribute__ ((weak)) int
main (int argc, char **argv)
{
  return LLVMFuzzerRunDriver (&argc, &argv, LLVMFuzzerTestOneInput);
}
