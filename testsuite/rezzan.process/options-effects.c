/* The heap's options reach a running program.  It allocates as many bytes
   as its first argument says, and reads at the offset in its second.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-run "10 0" -not . } */
/* { dg-run "10 0" -env "REZZAN_OPTIONS=help=1:redzone=64" -output "redzone=64\n.*layout=auto\n.*REZZAN_DISABLED=0" } */
/* { dg-run "10 0" -env "REZZAN_OPTIONS=colour=never" -output "unknown key 'colour'" } */
/* { dg-run "10 0" -env "ASAN_OPTIONS=detect_leaks=0:detect_odr_violation=0" -not . } */
/* { dg-run "10 0" -env "REZZAN_OPTIONS=stats=1:quarantine_size_mb=1" -output {allocations: 50\d\d .*peak memory: [1-9].*quarantine: [1-9]\d* of 1024 KiB.*page faults: [1-9]} } */
/* { dg-run "10 0" -env "REZZAN_STATS=1 REZZAN_QUARANTINE_SIZE=8192" -output "of 8 KiB" } */
/* { dg-run "10 10" -status SIGABRT } */
/* { dg-run "10 10" -env "ASAN_OPTIONS=exitcode=23" -status 23 } */
/* { dg-run "10 10" -env "REZZAN_DISABLED=1" -not . } */
/* { dg-run "10 10" -env "REZZAN_NONCE_SIZE=64" -not . } */
/* { dg-run "10 16" -env "REZZAN_NONCE_SIZE=64" -report "heap-buffer-overflow" } */
/* { dg-run "64 96" } */
/* { dg-run "64 96" -env "REZZAN_OPTIONS=redzone=64" -report "heap-buffer-overflow" } */
/* { dg-run "64 96" -env "REZZAN_OPTIONS=layout=wide" -report "heap-buffer-overflow" } */
/* { dg-run "10 10" -report "heap-buffer-overflow.*allocated by.* in main " } */
/* { dg-run "10 10" -env "__AFL_SHM_ID=1" -report "heap-buffer-overflow" -not "allocated by.*#0" } */
/* { dg-run "1048576 0" -env "REZZAN_OPTIONS=max_allocation_size_mb=1" } */
/* { dg-run "1048577 0" -env "REZZAN_OPTIONS=max_allocation_size_mb=1" -report "allocation-size-too-big" } */
/* { dg-run "1048577 0" -env "REZZAN_OPTIONS=max_allocation_size_mb=1:allocator_may_return_null=1" -status 3 } */
/* { dg-run "-1 0" -status 3 -not . } */
/* { dg-run "-1 0" -env "ASAN_OPTIONS=allocator_may_return_null=0" -report "allocation-size-too-big" } */

#include <stdlib.h>
#include "test.h"

/* Allocate before libc has set `environ'.  */

static void
allocate_early (void)
{
  free (hide (malloc (1)));
}

static void (*early) (void)
  __attribute__ ((used, section (".preinit_array"))) = allocate_early;

int
main (int argc __attribute__ ((unused)), char **argv)
{
  volatile char *block = hide (malloc (atol (argv[1])));
  if (!block)
    return 3;
  hide (malloc (64));
  (void) block[atol (argv[2])];
  for (int i = 0; i < 5000; i++)
    free (hide (malloc (1000)));
  return 0;
}
