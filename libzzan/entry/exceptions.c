/* See the frames that an exception abandons.

   Every personality routine calls _Unwind_SetIP when it has chosen a landing
   pad, for a handler or a cleanup, whatever the language and whoever threw.
   All frames below that pad's are then dead.

   The call must go on to the unwinder whose context it has.  libgcc's and
   libunwind's differ, and a process may have both.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/exceptions.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unwind.h>
#include "entry/late.h"
#include "process/print.h"
#include "stack/erase.h"
#include "stack/fake-stack.h"

#pragma weak _Unwind_GetCFA

#define SET_IP "_Unwind_SetIP"
#define GET_CFA "_Unwind_GetCFA"

struct unwinder
{
  __typeof__ (_Unwind_SetIP) *set_ip;
  __typeof__ (_Unwind_GetCFA) *get_cfa;
};

/* The one in the global scope.  If there is one, all modules are bound to
   it.  */
static struct unwinder global;

void
zzan_exceptions_start (void)
{
  if (!_Unwind_GetCFA)
    return;
  global = (struct unwinder) { dlsym (RTLD_NEXT, SET_IP),
			       dlsym (RTLD_NEXT, GET_CFA) };
  /* The program must not find our failure waiting in dlerror.  */
  dlerror ();
}

/* Set *UNWINDER to the one in LIBRARY, and return true if there is one.  */

static bool
read_unwinder (const struct zzan_module *library, struct unwinder *unwinder)
{
  *unwinder = (struct unwinder) { zzan_exported_function (library, SET_IP),
				  zzan_exported_function (library, GET_CFA) };
  return unwinder->set_ip && unwinder->get_cfa;
}

/* Return the unwinder of the personality routine at CALLER, given that the
   global scope had none at start-up: a C program has opened C++ code.  */

static struct unwinder
find_late_unwinder (const void *caller)
{
  /* The library that served last time may since have been unloaded.  */
  static ZZAN_THREAD_LOCAL const void *last_caller;
  static ZZAN_THREAD_LOCAL uintptr_t last_set_ip;
  struct zzan_module library;
  struct unwinder unwinder;
  if (caller == last_caller && zzan_find_module (last_set_ip, &library)
      && read_unwinder (&library, &unwinder))
    return unwinder;

  /* A module that throws with its own hidden copy of libgcc's unwinder has
     libstdc++'s personality routine, and so the shared libgcc.  */
  if (!zzan_find_late_library (SET_IP, "__gcc_personality_v0", &library)
      || !read_unwinder (&library, &unwinder))
    {
      zzan_print ("ReZZan: cannot find the unwinder of this exception\n");
      abort ();
    }
  last_caller = caller;
  last_set_ip = (uintptr_t) unwinder.set_ip;
  return unwinder;
}

ZZAN_INTERPOSE void
_Unwind_SetIP (struct _Unwind_Context *context, _Unwind_Ptr ip)
{
  struct unwinder unwinder
    = (global.set_ip ? global
       : find_late_unwinder (__builtin_return_address (0)));
  unwinder.set_ip (context, ip);
  uintptr_t target = unwinder.get_cfa (context);
  zzan_erase_for_jump (target);
  zzan_free_fake_frames (target);
}
