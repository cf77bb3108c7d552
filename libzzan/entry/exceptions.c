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
#include "base/own-code.h"
#include "base/text.h"
#include "process/print.h"
#include "stack/erase.h"
#include "unwind/cursor.h"

#pragma weak _Unwind_GetCFA

/* An unwinder is at most this many frames out from its call to us.  */
#define MAX_DEPTH 8

struct unwinder
{
  __typeof__ (_Unwind_SetIP) *set_ip;
  __typeof__ (_Unwind_GetCFA) *get_cfa;
};

/* The one in the global scope.  If there is one, all modules are bound to
   it.  */
static struct unwinder global;

/* Set *UNWINDER to the one in SCOPE, a handle for dlsym, and return true if
   there is one.  */

static bool
look_up (void *scope, struct unwinder *unwinder)
{
  unwinder->get_cfa = dlsym (scope, "_Unwind_GetCFA");
  unwinder->set_ip = dlsym (scope, "_Unwind_SetIP");
  /* The program must not find our failure waiting in dlerror.  */
  dlerror ();
  return unwinder->get_cfa && unwinder->set_ip;
}

void
zzan_exceptions_start (void)
{
  if (_Unwind_GetCFA)
    look_up (RTLD_NEXT, &global);
}

/* Likewise for the one in the library at PATH, which then stays loaded.  */

static bool
look_up_in_library (const char *path, struct unwinder *unwinder)
{
  void *library = dlopen (path, RTLD_LAZY | RTLD_NOLOAD);
  struct zzan_module module;
  if (!library)
    return false;
  if (look_up (library, unwinder)
      && zzan_find_module ((uintptr_t) unwinder->set_ip, &module)
      && zzan_same_text_p (module.path, path))
    return true;
  dlclose (library);
  return false;
}

/* A search of the stack for the unwinder that is at work.  */

struct search
{
  struct unwinder *unwinder;
  unsigned depth;
  bool found;
};

/* A callback of zzan_walk_stack, for the search at DATA.  */

static bool
visit_call (const struct zzan_call *call, void *data)
{
  struct search *search = data;
  struct zzan_module module;
  if (zzan_own_code_p (call->pc))
    return true;
  search->found = (zzan_find_module (call->pc, &module)
		   && !zzan_executable_p (&module)
		   && look_up_in_library (module.path, search->unwinder));
  return !search->found && ++search->depth < MAX_DEPTH;
}

/* Return the unwinder of the personality routine at CALLER, given that the
   global scope had none at start-up: a C program has opened C++ code.  */

static const struct unwinder *
find_local (const void *caller)
{
  static ZZAN_THREAD_LOCAL struct unwinder last;
  static ZZAN_THREAD_LOCAL const void *last_caller;
  if (caller == last_caller)
    return &last;

  /* A module that throws with its own hidden copy of libgcc's unwinder has
     libstdc++'s personality, and so the shared libgcc.  */
  struct search search = { &last, 0, false };
  zzan_walk_stack (visit_call, &search);
  void *libgcc;
  if (!search.found && !look_up (RTLD_NEXT, &last)
      && !((libgcc = dlopen ("libgcc_s.so.1", RTLD_LAZY))
	   && look_up (libgcc, &last)))
    {
      zzan_print ("ReZZan: cannot find the unwinder of this exception\n");
      abort ();
    }
  last_caller = caller;
  return &last;
}

ZZAN_INTERPOSE void
_Unwind_SetIP (struct _Unwind_Context *context, _Unwind_Ptr ip)
{
  const struct unwinder *unwinder
    = global.set_ip ? &global : find_local (__builtin_return_address (0));
  unwinder->set_ip (context, ip);
  zzan_erase_for_jump (unwinder->get_cfa (context));
}
