/* Find the libraries of C++ that a C program has opened since start-up.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/late.h"

#include "base/own-code.h"
#include "unwind/cursor.h"

/* How many of the program's frames count as our callers.  */
#define MAX_DEPTH 8

/* A search for a library that exports NAME.  */

struct search
{
  const char *name;
  struct zzan_module *library;
  bool found;
  unsigned depth;
};

/* A zzan_module_visitor.  Offer MODULE to the search at DATA.  */

static void
offer (const struct zzan_module *module, void *data)
{
  struct search *search = data;
  if (search->found || zzan_executable_p (module))
    return;
  void *function = zzan_exported_function (module, search->name);
  search->found = function && !zzan_own_code_p ((uintptr_t) function);
  *search->library = *module;
}

/* A callback of zzan_walk_stack.  Offer the module of CALL to the search at
   DATA.  */

static bool
offer_caller (const struct zzan_call *call, void *data)
{
  struct search *search = data;
  struct zzan_module module;
  if (zzan_own_code_p (call->pc))
    return true;
  if (zzan_find_module (call->pc, &module))
    offer (&module, search);
  return !search->found && ++search->depth < MAX_DEPTH;
}

bool
zzan_find_late_library (const char *name, const char *otherwise,
			struct zzan_module *library)
{
  struct search search = { name, library, false, 0 };
  zzan_walk_stack (offer_caller, &search);
  search.name = otherwise;
  if (!search.found)
    zzan_visit_modules (offer, &search);
  return search.found;
}
