/* A C program loads a C++ library.  With RTLD_DEEPBIND that gets its blocks
   from glibc; without, its operator new must find libstdc++ to throw, though
   that may be a static copy within it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-rdynamic" } */
/* { dg-shared-library libforeign.so foreign.aux.cc plain } */
/* { dg-shared-library libstatic.so foreign.aux.cc plain "-static-libstdc++ -Wl,--hash-style=sysv" } */
/* { dg-shared-library libchecked.so foreign.aux.cc rezzan -static-libstdc++ } */
/* { dg-run "deep 20" } */
/* { dg-run "deep 2000000" } */
/* { dg-run "throws 0" } */
/* { dg-run "throws 1" } */
/* { dg-run "throws 2" } */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <malloc.h>
#include <stdbool.h>
#include "support.h"

SCENARIO (deep)
{
  void *library = dlopen ("./libforeign.so", RTLD_NOW | RTLD_DEEPBIND);
  char *(*make_text) (size_t) = dlsym (library, "make_text");
  char *text = make_text (a);
  assert (malloc_usable_size (text) >= (size_t) a);
  char *longer = realloc (text, 2 * a);
  assert (!strcmp (longer, "foreign"));
  free (longer);
  dlclose (library);
}

SCENARIO (throws)
{
  const char *paths[] = { "./libforeign.so", "./libstatic.so",
			  "./libchecked.so" };
  assert (!hide (dlopen ("libstdc++.so.6", RTLD_NOW | RTLD_NOLOAD)));
  void *library = dlopen (paths[a], RTLD_NOW);
  bool (*refused_p) (size_t) = dlsym (library, "refused_p");
  assert (!refused_p (10) && refused_p ((size_t) 1 << 60));
  refused_p = dlsym (library, "refused_quietly_p");
  assert (refused_p ((size_t) 1 << 60));
  dlclose (library);
}

int
main (int argc __attribute__ ((unused)), char **argv)
{
  return run_scenario (argv,
		       (struct scenario[]) { LISTED (deep), LISTED (throws) });
}
