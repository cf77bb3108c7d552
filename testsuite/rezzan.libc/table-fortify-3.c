/* Try the fortified wrappers, when glibc would abort too.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels -O2 } */
/* { dg-additional-options "-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0:malloc_context_size=0" } */
/* { dg-run heap -output "trials, 0 failures" } */
/* { dg-run stack -output "trials, 0 failures" } */
/* { dg-run global -output "trials, 0 failures" } */
/* { dg-run fortify -output "trials, 0 failures" } */

#include "table-libc.h"
