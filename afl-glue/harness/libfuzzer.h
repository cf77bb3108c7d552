/* The interface between libFuzzer harnesses and their driver.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_LIBFUZZER_H
#define REZZAN_LIBFUZZER_H

#include <stddef.h>
#include <stdint.h>

/* Try the SIZE bytes at DATA.  Return -1 to keep them out of the corpus.  */
typedef int harness_fn (const uint8_t *data, size_t size);

/* The harness defines the first of these, and perhaps the others.  */
harness_fn LLVMFuzzerTestOneInput;
int LLVMFuzzerInitialize (int *argc, char ***argv) __attribute__ ((weak));
void LLVMFuzzerCleanup (void) __attribute__ ((weak));
size_t LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size,
				unsigned seed) __attribute__ ((weak));
size_t LLVMFuzzerCustomCrossOver (const uint8_t *first, size_t first_size,
				  const uint8_t *second, size_t second_size,
				  uint8_t *result, size_t max_size,
				  unsigned seed) __attribute__ ((weak));

int LLVMFuzzerRunDriver (int *argc, char ***argv, harness_fn *harness);
size_t LLVMFuzzerMutate (uint8_t *data, size_t size, size_t max_size);

#endif /* REZZAN_LIBFUZZER_H */
