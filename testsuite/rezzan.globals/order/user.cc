/* The unit of init-order.sh whose initializer uses what the variable USE
   names.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <pthread.h>
#include "provider.h"

static void *
read_in_thread (void *)
{
  return computed == 42 ? NULL : &computed;
}

__attribute__ ((noipa, no_sanitize_address)) static void
write_unchecked ()
{
  record.kept[1] = 7;
}

__attribute__ ((noipa, no_sanitize_address)) static int
read_unchecked ()
{
  return pointer ? *pointer : 0;
}

static bool
wants (const char *use)
{
  return std::getenv ("USE") && std::strcmp (std::getenv ("USE"), use) == 0;
}

static int own = std::atoi ("1");

static int
use ()
{
  if (wants ("computed"))
    return computed;
  if (wants ("private"))
    return get_private ();
  if (wants ("element"))
    return get_element (own);
  if (wants ("numbers"))
    return numbers[1];
  if (wants ("listed"))
    return listed[1].value;
  if (wants ("crash"))
    return read_unchecked ();
  if (wants ("member"))
    record.value = 1;
  if (wants ("library"))
    std::sprintf (record.kept, "%d", own);
  if (wants ("unchecked"))
    write_unchecked ();
  if (wants ("exit"))
    std::exit (0);
  if (wants ("order"))
    std::exit (computed != 0);
  if (wants ("open") && dlopen ("./libplugin.so", RTLD_NOW))
    return computed;

  void *failed = NULL;
  pthread_t thread;
  if (wants ("thread") && !pthread_create (&thread, NULL, read_in_thread, NULL))
    pthread_join (thread, &failed);
  if (failed || constant != 42 || destroyed.value != 42 || merged != 42
      || get_local () != 42 || own != 1 || zeroed[1].value != 0)
    std::abort ();
  return 0;
}

volatile int result = use ();

int
main ()
{
  return (computed != 42 || get_private () != 42 || record.value != 42
	  || record.kept[0] != 0 || record.kept[2] != 0
	  || record.kept[1] != (wants ("unchecked") ? 7 : 0));
}
