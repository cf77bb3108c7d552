/* The table of the loads that may fault.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/probe.h"

/* Each address counts from the field that holds it.  */

struct fixup
{
  int32_t load, resume;
};

extern const struct fixup __start_zzan_fixups[] ZZAN_HIDDEN;
extern const struct fixup __stop_zzan_fixups[] ZZAN_HIDDEN;

uintptr_t
zzan_find_fixup (uintptr_t pc)
{
  for (const struct fixup *f = __start_zzan_fixups;
       (uintptr_t) f < (uintptr_t) __stop_zzan_fixups; f++)
    if (pc == (uintptr_t) &f->load + f->load)
      return (uintptr_t) &f->resume + f->resume;
  return 0;
}
