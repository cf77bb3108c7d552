/* Give a module's edges their places in AFL++'s map.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <stdlib.h>

#include "afl-abi.h"
#include "aflpp.h"

/* Number the guards from START to STOP, and connect their module's
   LINKS.  */

void
REZZAN_AFL_NAME (attach) (uint32_t *start, uint32_t *stop,
			  struct rezzan_afl_links *links)
{
  /* AFL++ aborts when a module comes after the map's size was announced,
     even if no fuzzer listened.  */
  if (__afl_already_initialized_forkserver && !getenv ("__AFL_SHM_ID"))
    return;

  /* It also calls `random' for each guard, which must not change the
     numbers that the program draws.  */
  int32_t scratch[8];
  char *state = initstate (1, (char *) scratch, sizeof scratch);
  __sanitizer_cov_trace_pc_guard_init (start, stop);
  setstate (state);

  links->map = &__afl_area_ptr;
  links->comparison_log = &__afl_cmp_map;
}
