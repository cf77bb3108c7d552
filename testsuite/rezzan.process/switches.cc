/* The options that turn one check off, and those that add to a report.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-fsized-deallocation" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0" } */
/* { dg-run "type" -report "new-delete-type-mismatch" } */
/* { dg-run "type" -env "ASAN_OPTIONS=new_delete_type_mismatch=0" } */
/* { dg-run "usable" -env "ASAN_OPTIONS=check_malloc_usable_size=0" } */
/* { dg-run "global" -env "ASAN_OPTIONS=report_globals=0" } */
/* { dg-run "global" -env "ASAN_OPTIONS=poison_heap=0" -report "global-buffer-overflow" } */
/* { dg-run "padding" -env "ASAN_OPTIONS=poison_heap=0" } */
/* { dg-run "padding" -env "ASAN_OPTIONS=poison_partial=0" } */
/* { dg-run "poison" -report "use-after-poison" } */
/* { dg-run "poison" -env "ASAN_OPTIONS=allow_user_poisoning=0" } */
/* { dg-run "realloc" -env "ASAN_OPTIONS=allocator_frees_and_returns_null_on_realloc_zero=0" } */
/* { dg-run "padding" -env "ASAN_OPTIONS=halt_on_error=0:suppress_equal_pcs=0" -output "ERROR.*ERROR" } */
/* { dg-run "padding two" -env "ASAN_OPTIONS=print_cmdline=1:print_stats=1" -report ".*allocations: .*Command: \[^ \]* padding two" } */
/* { dg-run "padding" -env "ASAN_OPTIONS=sleep_before_dying=1:disable_coredump=1" -report ".*Sleeping for 1 second" } */
/* { dg-run "none" -env "ASAN_OPTIONS=sleep_after_init=1" -output "Sleeping for 1 second" } */
/* { dg-run "none" -env "ASAN_OPTIONS=atexit=1" -output "allocations: " } */

#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <sanitizer/asan_interface.h>
#include "test.h"

char global[13];

static void __attribute__ ((noipa))
load (const volatile char *address)
{
  (void) *address;
}

int
main (int, char **argv)
{
  char *block = (char *) hide (malloc (13));
  if (!strcmp (argv[1], "type"))
    operator delete (hide (operator new (13)), 12);
  else if (!strcmp (argv[1], "usable"))
    assert (malloc_usable_size (hide (block + 1)) == 0);
  else if (!strcmp (argv[1], "global"))
    load (global + 13);
  else if (!strcmp (argv[1], "padding"))
    load (block + 13), load (block + 14);
  else if (!strcmp (argv[1], "poison"))
    __asan_poison_memory_region (block, 13), load (block);
  else if (!strcmp (argv[1], "realloc"))
    assert (hide (realloc (block, 0)));
}
