/* The library, which trusts the length in a record.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "record.h"

int
record_sum (const unsigned char *data, size_t size)
{
  int sum = 0;
  if (size == 0)
    return 0;
  for (size_t i = 1; i <= data[0]; i++)
    sum += data[i]; /* The overread.  */
  return sum;
}
