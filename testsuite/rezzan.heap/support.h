/* Helpers for the allocator's tests.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SUPPORT_H
#define SUPPORT_H

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include "test.h"

#define KIB ((size_t) 1 << 10)
#define MIB ((size_t) 1 << 20)
#define GIB ((size_t) 1 << 30)

/* Step the generator at STATE, and return a number below LIMIT.  */

static inline size_t
draw (uint64_t *state, size_t limit)
{
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return (*state >> 24) % limit;
}

/* Return a block of SIZE bytes, with its ends written.  */

static inline char *
get (size_t size)
{
  char *block = hide (malloc (size));
  assert (block);
  if (size)
    block[0] = block[size - 1] = 1;
  return hide (block);
}

/* Return SIZE bytes of anonymous memory with PROTECTION and SHARING, or
   MAP_FAILED.  */

static inline char *
map (size_t size, int protection, int sharing)
{
  return mmap (NULL, size, protection, sharing | MAP_ANONYMOUS, 0, 0);
}

/* Read the byte at PLACE, which is the deliberate error.  */

static inline void
peek (const char *place)
{
  before ();
  (void) *(const volatile char *) hide (place);
}

/* Return true if the kernel can read the word at ADDRESS.  It fetches a
   signal mask before it looks at what to do with it.  */

static inline int
readable_p (uintptr_t address)
{
  return syscall (SYS_rt_sigprocmask, -1, address, 0, 8) && errno == EINVAL;
}

/* Allocate and free BYTES in blocks of SIZE.  */

static inline void
churn (size_t bytes, size_t size)
{
  for (size_t done = 0; done < bytes; done += size)
    free (get (size));
}

/* Make this a long run.  */

static inline void
lengthen (void)
{
  churn (3 * MIB, 4000);
}

/* Likewise, and use up the arena's share of blocks above its size classes, so that
   the next get mappings.  */

static inline void
load_arena (void)
{
  lengthen ();
  for (int i = 0; i < 130; i++)
    assert (hide (calloc (129, KIB)));
}

/* Make this a long run, and give the heap so many mappings that it puts blocks
   of up to 1 MiB in the arena.  */

static inline void
crowd (void)
{
  for (int i = 0; i < 8400; i++)
    assert (hide (calloc (129, KIB)));
}

/* Return the bytes that FIELD of /proc/self/status gives.  */

static inline size_t
status_bytes (const char *field)
{
  char text[4096] = "";
  FILE *file = fopen ("/proc/self/status", "r");
  assert (file && fread (text, 1, sizeof text - 1, file) > 0);
  fclose (file);
  return strtoul (strstr (text, field) + strlen (field), NULL, 10) * KIB;
}

static inline long
page_faults (void)
{
  struct rusage usage;
  getrusage (RUSAGE_SELF, &usage);
  return usage.ru_minflt;
}

#define RESIDENT status_bytes ("VmRSS:")
#define PEAK status_bytes ("VmHWM:")

/* From now on, make this process's system call NUMBER fail with ERROR
   whenever the low half of its ARGUMENT has all of BITS.  */

static inline void
deny (unsigned number, unsigned argument, unsigned bits, unsigned error)
{
  struct sock_filter filter[] = {
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offsetof (struct seccomp_data, nr)),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, number, 0, 4),
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS,
	      offsetof (struct seccomp_data, args) + 8 * argument),
    BPF_STMT (BPF_ALU | BPF_AND | BPF_K, bits),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, bits, 0, 1),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
  };
  struct sock_fprog program = { sizeof filter / sizeof *filter, filter };
  assert (prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
  assert (prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0);
}

/* Set up the conditions that the first of ARGV name, and return the rest.
   Those that the runtime learns as it starts take a new start.  */

static inline char **
set_conditions (char **argv)
{
  for (char *program = *argv++;; argv++)
    {
      if (!strcmp (*argv, "long"))
	lengthen ();
      else if (!strcmp (*argv, "loaded"))
	load_arena ();
      else if (!strcmp (*argv, "crowded"))
	crowd ();
      else if (!strcmp (*argv, "no-mprotect"))
	deny (SYS_mprotect, 0, 0, ENOMEM);
      else if (!strcmp (*argv, "no-munmap"))
	deny (SYS_munmap, 0, 0, ENOMEM);
      else
	{
	  const struct rlimit limit = { 200 * MIB, 200 * MIB };
	  if (!strcmp (*argv, "no-guards"))
	    deny (SYS_madvise, 2, 102, EINVAL);
	  else if (!strcmp (*argv, "limited"))
	    assert (setrlimit (RLIMIT_AS, &limit) == 0);
	  else
	    return argv;
	  *argv = program;
	  execv (program, argv);
	  abort ();
	}
    }
}

struct scenario
{
  const char *name;
  void (*run) (long, long);
};

/* Take ARGV as conditions, the name of one of SCENARIOS, and up to two
   numbers for it; and run that.  */

static inline int
run_scenario (char **argv, const struct scenario *scenarios)
{
  argv = set_conditions (argv);
  while (strcmp (scenarios->name, *argv))
    scenarios++;
  scenarios->run (argv[1] ? atol (argv[1]) : 0,
		  argv[1] && argv[2] ? atol (argv[2]) : 0);
  return 0;
}

/* Define a scenario, whose numbers are A and B; and list it.  */
#define SCENARIO(name)							\
  static void name (long a __attribute__ ((unused)),			\
		    long b __attribute__ ((unused)))
#define LISTED(name) { #name, name }

#endif /* SUPPORT_H */
