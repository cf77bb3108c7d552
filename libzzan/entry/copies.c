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
  /* An older runtime lacks this.  */
  int (*owns_p) (const volatile void *)
    = zzan_executables_function ("__sanitizer_get_ownership");
  return owns_p && owns_p (block);
}

void
zzan_free_in_executable (void *block, const struct zzan_claim *claim)
{
  /* Each family's function, without an alignment and with one.  */
  static const char names[][2][24] = {
    [ZZAN_MALLOC] = { "free", "free" },
    [ZZAN_NEW] = { "_ZdlPv", "_ZdlPvSt11align_val_t" },
    [ZZAN_NEW_ARRAY] = { "_ZdaPv", "_ZdaPvSt11align_val_t" }
  };
  void (*release) (void *, size_t)
    = zzan_executables_function (names[claim->family][claim->align != 0]);
  if (release)
    release (block, claim->align);
}
