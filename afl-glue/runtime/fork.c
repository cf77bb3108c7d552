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
#pragma weak __rezzan_v1_fork_calls_back
#pragma weak __rezzan_v1_serve
#pragma weak __rezzan_v1_serve_loop
#pragma weak __rezzan_v1_serve_twins
#pragma weak __rezzan_v1_settle_bytes

/* The C library's function, if rezzan-afl.specs had a part in the link.  */
pid_t __real_fork (void) __attribute__ ((weak));

/* True if a fuzzer started this process, until its fork server first forks.  */
static bool fuzzed;

/* True in the fork server from then on, where all that runs is its loop.  This
   is thread-local since each child has copied that page anyway.  After a fork,
   any other write costs a page fault, in the server too.  */
static __thread bool serving __attribute__ ((tls_model ("initial-exec")));

/* How the server makes a child, and the sanitizer's entry that calls that.  */
static pid_t (*make_child) (void);
static __typeof__ (REZZAN_ABI_NAME (serve)) *serve;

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
  pid_t child = REZZAN_ABI_NAME (serve_twins) (make_child, AFLPP_REQUESTS,
					       AFLPP_ANSWERS);

  /* A twin sees no shared memory.  */
  if (child == 0 && __afl_fuzz_ptr)
    {
      REZZAN_ABI_NAME (settle_bytes) (__afl_fuzz_len, sizeof *__afl_fuzz_len);
      REZZAN_ABI_NAME (settle_bytes) (__afl_fuzz_ptr, *__afl_fuzz_len);
    }
  return child;
}

/* The fork server is about to fork for the first time.  Take it over.  */

static void
start_serving (void)
{
  fuzzed = false;
  serving = true;
  serve = (getenv ("__AFL_PERSISTENT")
	   ? REZZAN_ABI_NAME (serve_loop) : REZZAN_ABI_NAME (serve));
  make_child = (!REZZAN_ABI_NAME (fork_calls_back)
		|| REZZAN_ABI_NAME (fork_calls_back) (__real_fork)
		? fork_unrecorded : __real_fork);
}

/* A program that wraps `fork' itself keeps doing so, and is not rewound.  */

__attribute__ ((weak)) pid_t
__wrap_fork (void)
{
  if (fuzzed && __afl_already_initialized_forkserver)
    start_serving ();
  if (!serving)
    return __real_fork ();

  pid_t child = (has_twins_p () ? serve_twins ()
		 : serve (make_child, AFLPP_REQUESTS, AFLPP_ANSWERS));
  if (child == 0)
    serving = false;
  return child;
}
