/* A library for a C program to load.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <pthread.h>

/* Throw VALUE, and return what is caught.  */

extern "C" int
round_trip (int value)
{
  try
    {
      throw value;
    }
  catch (int caught)
    {
      return caught;
    }
}

/* Wait for a thread that throws, while the dynamic linker holds its lock.  */

__attribute__ ((constructor)) static void
throw_while_loading ()
{
  pthread_t thread;
  auto run = [] (void *data) { round_trip (1); return data; };
  if (pthread_create (&thread, nullptr, run, nullptr) == 0)
    pthread_join (thread, nullptr);
}
