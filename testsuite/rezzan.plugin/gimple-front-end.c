/* A function that is written in GIMPLE is checked like any other.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O0 -O2" } */
/* { dg-additional-options "-fgimple -w" } */
/* { dg-run "" } */
/* { dg-run "past" -report "stack-buffer-overflow.*'array'" } */

__attribute__ ((noipa)) int __GIMPLE
element (int i)
{
  int array[4];
  int result;
  array[3] = 0;
  result = array[i];
  return result;
}

int
main (int argc, char **argv)
{
  return element (2 + argc);
}
