/* Have a thread open a library when the runtime first lists the modules.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

void *library;

static void *
open_library (void *path)
{
  return dlopen (path, RTLD_NOW);
}

int
dl_iterate_phdr (int (*visit) (struct dl_phdr_info *, size_t, void *),
		 void *data)
{
  static int calls;
  pthread_t thread;
  if (calls++ == 0
      && pthread_create (&thread, NULL, open_library, "./libtls.so") == 0)
    pthread_join (thread, &library);
  __typeof__ (dl_iterate_phdr) *real = dlsym (RTLD_NEXT, "dl_iterate_phdr");
  return real (visit, data);
}
