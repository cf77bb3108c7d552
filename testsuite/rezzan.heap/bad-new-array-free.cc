/* Memory from new[] is released with free.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-shouldfail "rezzan" } */

#include <stdlib.h>
#include "test.h"

int
main ()
{
  void *p = hide (new int[6]());
  before ();
  free (p);
}

/* { dg-output "BEFORE.*ERROR: ReZZanSanitizer: alloc-dealloc-mismatch" } */
