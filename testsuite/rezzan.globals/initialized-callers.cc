/* A function checks its own file's globals only if another file's initializer
   may lead to it, and then before a loop, even one with calls.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do compile } */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fdump-tree-all" } */

int compute (int = 0);

int in_initializer = compute (), in_main = compute (), in_helper = compute ();
int in_shared = compute (), in_pointed = compute (), in_loop = compute ();

static __attribute__ ((noinline)) int
helper ()
{
  return in_helper;
}

static __attribute__ ((noinline)) int
shared ()
{
  return in_shared;
}

static int
pointed ()
{
  return in_pointed;
}

int (*hook) () = pointed;
int sum = helper () + in_initializer;

int
exported ()
{
  while (compute (in_loop + 1))
    continue;
  return shared ();
}

int
main ()
{
  return in_main + helper () + shared ();
}

/* { dg-final { scan-tree-dump-not {Checked: [^\n]*in_(initializer|main|helper)} "rezzan_checks" } } */
/* { dg-final { scan-tree-dump {Checked: read[^\n]*in_shared} "rezzan_checks" } } */
/* { dg-final { scan-tree-dump {Checked: read[^\n]*in_pointed} "rezzan_checks" } } */
/* { dg-final { scan-tree-dump {Hoisted: read[^\n]*in_loop} "rezzan_checks" } } */
