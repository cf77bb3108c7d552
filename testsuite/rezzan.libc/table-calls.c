/* Try each wrapper by a call that is left as it is written.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels -O0 } */
/* { dg-additional-options -fno-builtin } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0:malloc_context_size=0" } */
/* { dg-run heap -output "trials, 0 failures" } */
/* { dg-run stack -output "trials, 0 failures" } */
/* { dg-run global -output "trials, 0 failures" } */

#include "table-libc.h"
