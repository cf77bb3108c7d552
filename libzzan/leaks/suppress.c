/* Apply the `leak:' suppressions.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/suppress.h"

#include "heap/allocate.h"
#include "process/hooks.h"
#include "report/suppress.h"
#include "report/turn.h"
#include "unwind/depot.h"

/* Under a fuzzer, the hashes of stacks that a suppression has matched, in any
   child of the fork server.  To read debugging information for each input would
   take hundreds of times as long as the input.  */
static uint32_t *matched;
#define MATCHED_ROOM 16384

void
zzan_leak_suppressions_start (void)
{
  if (zzan_options.leak_suppressions)
    zzan_read_suppressions (zzan_options.leak_suppressions);
  zzan_add_suppressions (__lsan_default_suppressions (),
			 "__lsan_default_suppressions");
  if (!zzan_options.under_fuzzer || !zzan_suppressions (ZZAN_SUPPRESS_LEAK))
    return;

  /* A fuzzer turns stacks off, and nothing would match.  */
  if (!zzan_options.malloc_context_size)
    zzan_options.malloc_context_size
      = (struct zzan_options) ZZAN_DEFAULT_OPTIONS.malloc_context_size;
  matched = zzan_map_shared (MATCHED_ROOM * sizeof *matched);
}

/* A group, and whether a suppression matches it.  */

struct trial
{
  const struct zzan_leak_group *group;
  bool suppressed;
};

/* Decide the trial at DATA, and credit the suppression.  */

static void
match (void *data)
{
  struct trial *trial = data;
  const struct zzan_leak_group *group = trial->group;
  size_t count;
  const uintptr_t *pcs = zzan_depot_find (group->trace, &count);
  struct zzan_suppression *suppression
    = zzan_match_stack (ZZAN_SUPPRESS_LEAK, pcs, count,
			zzan_depot_epoch (group->trace));
  trial->suppressed = suppression;
  if (suppression)
    {
      suppression->count += group->blocks;
      suppression->bytes += group->bytes;
    }
}

/* Return true if a suppression matches GROUP.  */

static bool
suppressed_p (const struct zzan_leak_group *group)
{
  uint32_t hash = zzan_depot_hash (group->trace);
  uint32_t *memo = matched && hash ? &matched[hash % MATCHED_ROOM] : NULL;
  if (memo && *memo == hash)
    return true;

  struct trial trial = { group, false };
  zzan_with_turn (match, &trial);
  if (memo && trial.suppressed)
    *memo = hash;
  return trial.suppressed;
}

bool
zzan_suppress_leaks (const struct zzan_array *groups)
{
  bool any = false;
  if (zzan_suppressions (ZZAN_SUPPRESS_LEAK))
    ZZAN_FOR_EACH (const struct zzan_leak_group, group, groups)
      if (suppressed_p (group))
	for (const struct zzan_leak *l = group->first; l; l = l->next)
	  any |= zzan_heap_exempt (l->range.low);
  return any;
}
