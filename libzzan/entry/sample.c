/* What the runtime does for the sampler.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rezzan-private.h"
#include "heap/heap.h"
#include "process/modules.h"
#include "process/options.h"
#include "process/start.h"
#include "report/report.h"
#include "verdict/verdict.h"

#define DEFAULT_RATE 100

unsigned
__rezzan_sample_rate (void)
{
  zzan_start ();
  if (zzan_options.disabled)
    return 0;
  return zzan_options.sample_rate ? zzan_options.sample_rate : DEFAULT_RATE;
}

struct zzan_range
__rezzan_sample_module (uintptr_t address)
{
  struct zzan_module module;
  return (zzan_find_module (address, &module) ? module.image
	  : (struct zzan_range) { 0, 0 });
}

bool
__rezzan_sample_room (uintptr_t address, size_t *room)
{
  return zzan_heap_room (address, room);
}

bool
__rezzan_sample_judge (uintptr_t address, struct zzan_fault *fault)
{
  return zzan_judge_heap (address, fault);
}

void
__rezzan_sample_report (const struct zzan_fault *fault, size_t size,
			enum zzan_direction direction, const void *context)
{
  zzan_report_sample (fault, size, direction, context);
}
