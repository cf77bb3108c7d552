/* Wrap some of the malloc family, and use all of it.  Each bit of WRAPPED
   selects a function.  Each bit of BY_NAME has that one call glibc's by its
   other name, rather than look for the next definition.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

static volatile int called;

#define WRAP(bit, type, name, parameters, arguments)			\
  extern type __libc_##name parameters;					\
  __attribute__ ((noipa)) type						\
  name parameters							\
  {									\
    called |= bit;							\
    return (BY_NAME & bit ? __libc_##name				\
	    : (type (*) parameters) dlsym (RTLD_NEXT, #name)) arguments; \
  }

#if WRAPPED & 1
WRAP (1, void *, malloc, (size_t size), (size))
#endif
#if WRAPPED & 2
WRAP (2, void *, calloc, (size_t count, size_t size), (count, size))
#endif
#if WRAPPED & 4
WRAP (4, void *, realloc, (void *block, size_t size), (block, size))
#endif
#if WRAPPED & 8
WRAP (8, void, free, (void *block), (block))
#endif

/* With an argument, end in a double free.  */

int
main (int argc, char **argv __attribute__ ((unused)))
{
  void *blocks[] = {
    malloc (30), calloc (3, 10), realloc (hide (NULL), 30), memalign (64, 30),
    aligned_alloc (64, 64), valloc (30), strdup (hide ("a text")), NULL
  };
  assert (posix_memalign (&blocks[7], 128, 30) == 0);
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    {
      assert (malloc_usable_size (strcpy (blocks[i], "kept")) > 4);
      char *grown = realloc (hide (blocks[i]), 5000);
      assert (grown && !strcmp (grown, "kept"));
      free (hide (grown));
      if (argc > 1)
	free (grown);
    }
  free (hide (memalign (256, 10)));
  return called != WRAPPED;
}
