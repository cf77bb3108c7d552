/* Hand AFL++'s fork server to the sanitizer, which rewinds instead of forking.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "aflpp.h"
#include "base/kernel.h"
#include "rezzan-abi.h"
#include "twins.h"

/* There is no sanitizer with REZZAN_DISABLED=1.  */
#pragma weak __rezzan_v1_serve
#pragma weak __rezzan_v1_serve_twins
#pragma weak __rezzan_v1_settle_bytes

/* The C library's function, if rezzan-afl.specs had a part in the link.  */
pid_t __real_fork (void) __attribute__ ((weak));

/* True if a fuzzer started this process.  Once the fork server has started too,
   all that runs here is its loop.  */
static bool fuzzed;

/* Whether the program has a loop of its own for the inputs.  This is known
   from the first fork on.  */
static enum { UNKNOWN, ONCE, LOOPS } manner;

static void
look_for_fuzzer (void)
{
  /* AFL++ too goes by whether it can write there.  */
  long flags = zzan_syscall (SYS_fcntl, AFLPP_ANSWERS, F_GETFL);
  if (REZZAN_ABI_NAME (serve) && flags >= 0 && (flags & O_ACCMODE) != O_RDONLY)
    fuzzed = true;
}

/* Come before the earliest fork server.  */
static void (*constructor) (void)
  __attribute__ ((used, section (".init_array.00001"))) = look_for_fuzzer;

/* Fork, and keep what the handlers from pthread_atfork cover out of the map.
   They run for each process, and would look like unstable edges of the inputs
   that get a new one.  */

static pid_t
fork_unrecorded (void)
{
  static long spare_map;
  if (!spare_map)
    spare_map = zzan_syscall (SYS_mmap, NULL,
			      MAX (__afl_map_size, AFLPP_CLASSIC_MAP),
			      PROT_READ | PROT_WRITE,
			      MAP_PRIVATE | MAP_ANONYMOUS, -1);
  uint8_t *map = __afl_area_ptr;
  if (spare_map > 0)
    __afl_area_ptr = (uint8_t *) spare_map;
  pid_t child = __real_fork ();
  __afl_area_ptr = map;
  return child;
}

/* Serve the fuzzer for a program with twins, and return as `fork' does.  */

static pid_t
serve_twins (void)
{
  pid_t child = REZZAN_ABI_NAME (serve_twins) (fork_unrecorded, AFLPP_REQUESTS,
					       AFLPP_ANSWERS);

  /* A twin sees no shared memory.  */
  if (child == 0 && __afl_fuzz_ptr)
    {
      REZZAN_ABI_NAME (settle_bytes) (__afl_fuzz_len, sizeof *__afl_fuzz_len);
      REZZAN_ABI_NAME (settle_bytes) (__afl_fuzz_ptr, *__afl_fuzz_len);
    }
  return child;
}

/* A program that wraps `fork' itself keeps doing so, and is not rewound.  */

__attribute__ ((weak)) pid_t
__wrap_fork (void)
{
  if (!fuzzed || !__afl_already_initialized_forkserver)
    return __real_fork ();
  if (manner == UNKNOWN)
    manner = getenv ("__AFL_PERSISTENT") && !has_twins_p () ? LOOPS : ONCE;
  if (manner == LOOPS)
    return __real_fork ();

  /* Clearing this in the child would cost it a page fault.  */
  fuzzed = false;
  pid_t child = (has_twins_p () ? serve_twins ()
		 : REZZAN_ABI_NAME (serve) (fork_unrecorded, AFLPP_REQUESTS,
					    AFLPP_ANSWERS));
  if (child != 0)
    fuzzed = true;
  return child;
}
