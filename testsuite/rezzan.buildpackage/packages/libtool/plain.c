/* A symbol that the library exports only without the sanitizer, as may
   befall any that depends on how the code was optimized.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "record.h"

#ifndef __SANITIZE_REZZAN__
int
record_sum_unchecked (const unsigned char *data)
{
  return record_sum (data, 1);
}
#endif
