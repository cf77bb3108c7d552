/* Trials of the functions of libc that are checked where they are called.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <err.h>
#include <error.h>
#include <execinfo.h>
#include <glob.h>
#include <sys/timeb.h>

/* Store up to 99 return addresses at OUT, from one call further in.  */

OPAQUE static int
trace (void **out)
{
  int count = backtrace (out, 99);
  keep (out);
  return count;
}

static void
succeed (void)
{
  _exit (0);
}

static void
try_announced (void)
{
  READS ("abc", (err (0, "%s", p), false));
  READS ("abc", (err (0, p, 1), false));
  READS ("abc", (warn ("%d%d%d%d%d%d%.1f%s", 1, 2, 3, 4, 5, 6, 7.0, p), true));
  READS ("abc", (error (0, 0, "%s", p), true));
  READS ("abc", (error (1, 0, "%s", (atexit (succeed), p)), false));

  void *addresses[99];
  WRITES (void *, 2, backtrace (p, 2) == 2);
  int depth = trace (addresses);
  WRITES (void *, depth, trace (p) == depth);
  READS_OBJECT (void *, backtrace_symbols (p, 1));

  glob_t names;
  READS ("no/such*", glob (p, 0, NULL, &names) == GLOB_NOMATCH);
  WRITES (glob_t, 1, glob ("/", 0, NULL, p) == 0);
  WRITES (glob64_t, 1, glob64 ("/", 0, NULL, p) == 0);
  WRITES (struct timeb, 1, ftime (p) == 0);
}
