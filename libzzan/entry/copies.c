/* Two copies of the runtime in one process.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/copies.h"

#include "rezzan-abi.h"
#include "base/own-code.h"
#include "process/symbols.h"

bool zzan_beside_executable;
static struct zzan_module executable;

bool
zzan_second_copy_p (void)
{
  return !zzan_own_code_p ((uintptr_t) REZZAN_ABI_NAME (load));
}

/* A zzan_module_visitor.  A copy that dlmopen has loaded is never shown the executable,
   with which it shares nothing.  */

static void
consider (const struct zzan_module *module, void *data UNUSED)
{
  void *load = (zzan_executable_p (module)
		? zzan_exported_function (module, REZZAN_ABI_STRING (load)) : NULL);
  if (load && !zzan_own_code_p ((uintptr_t) load))
    {
      executable = *module;
      zzan_beside_executable = true;
    }
}

void
zzan_meet_executable (void)
{
  zzan_visit_modules (consider, NULL);
}

void *
zzan_executables_function (const char *name)
{
  return zzan_exported_function (&executable, name);
}

bool
zzan_executable_owns_p (const void *block)
{
  /* An older runtime lacks these.  */
  int (*owns_p) (const volatile void *)
    = zzan_executables_function ("__sanitizer_get_ownership");
  return owns_p && ZZAN_EXECUTABLES (__rezzan_take_back) && owns_p (block);
}
