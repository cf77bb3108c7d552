/* A loop that indexes a global which gets its value at run time checks it once.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do compile } */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fdump-tree-all -fno-tree-vectorize" } */

struct table
{
  table ();
  int values[256];
} weights;

int
weigh (const unsigned char *text)
{
  int sum = 0;
  do
    sum += weights.values[*text];
  while (*++text);
  return sum;
}
/* { dg-final { scan-tree-dump {Hoisted: read of 4 in [^\n]*weights} "rezzan_checks" } } */
