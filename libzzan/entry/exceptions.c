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

/* Return the unwinder that is at work, given that the global scope had none
   at start-up: a C program has opened C++ code.  */

static struct unwinder
find_late_unwinder (void)
{
  /* A module that throws with its own hidden copy of libgcc's unwinder has
     libstdc++'s personality routine, and so the shared libgcc.  */
  struct zzan_module library;
  if (!zzan_find_late_library (SET_IP, "__gcc_personality_v0", &library))
    return (struct unwinder) { NULL, NULL };
  return (struct unwinder) { zzan_exported_function (&library, SET_IP),
			     zzan_exported_function (&library, GET_CFA) };
}

ZZAN_INTERPOSE void
_Unwind_SetIP (struct _Unwind_Context *context, _Unwind_Ptr ip)
{
  struct unwinder unwinder = global.set_ip ? global : find_late_unwinder ();
  if (!unwinder.set_ip || !unwinder.get_cfa)
    {
      zzan_print ("ReZZan: cannot find the unwinder of this exception\n");
      abort ();
    }
  unwinder.set_ip (context, ip);
  uintptr_t target = unwinder.get_cfa (context);
  zzan_erase_for_jump (target);
  zzan_free_fake_frames (target);
}
