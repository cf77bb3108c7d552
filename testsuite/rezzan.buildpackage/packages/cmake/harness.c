/* What a user would write to fuzz the library.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <record.h>

int
LLVMFuzzerTestOneInput (const unsigned char *data, size_t size)
{
  record_sum (data, size);
  return 0;
}
