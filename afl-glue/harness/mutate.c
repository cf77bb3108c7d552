/* Let a harness with a libFuzzer custom mutator link.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "libfuzzer.h"

/* Leave the SIZE bytes at DATA as they are.  AFL++ mutates in its own
   process, and never calls the mutator that would call this.  */

__attribute__ ((weak)) size_t
LLVMFuzzerMutate (uint8_t *data __attribute__ ((unused)), size_t size,
		  size_t max_size __attribute__ ((unused)))
{
  return size;
}
