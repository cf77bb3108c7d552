/* The statements that a check must not be moved across.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "common/runtime.h"
#include "common/value-mark.h"
#include "checks/barriers.h"
#include "checks/builtin-access.h"

bool
barrier_p (gimple *stmt)
{
  if (gasm *assembly = dyn_cast<gasm *> (stmt))
    return gimple_asm_clobbers_memory_p (assembly);
  gcall *call = dyn_cast<gcall *> (stmt);
  if (!call || !gimple_vdef (call) || runtime_call_p (call, RUNTIME_SCOPE_BEGINS))
    return false;
  return atomic_call_p (call) || !nonfreeing_call_p (call);
}

bool
visible_p (gimple *stmt)
{
  if (value_mark_p (stmt, COPY_MARK))
    return false;
  if (gcall *call = dyn_cast<gcall *> (stmt))
    return gimple_has_side_effects (call) || stmt_could_throw_p (cfun, call);
  if (is_a<gasm *> (stmt))
    return gimple_vuse (stmt);
  return gimple_has_volatile_ops (stmt) && !gimple_clobber_p (stmt);
}
