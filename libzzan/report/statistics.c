/* Measure the heap.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/statistics.h"

#include <sys/resource.h>
#include "base/pages.h"
#include "heap/allocate.h"
#include "heap/heap.h"
#include "heap/quarantine.h"
#include "process/print.h"
#include "report/backtrace.h"

struct census
{
  size_t blocks, bytes;
};

/* Add BLOCK to the census at DATA.  */

static void
count_block (const struct zzan_block *block, void *data)
{
  struct census *census = data;
  census->blocks++;
  census->bytes += block->size;
}

/* Count the live blocks.  Doing so on demand keeps counters off the paths
   that allocate and free.  */

static struct census
take_census (void)
{
  struct census census = { 0, 0 };
  zzan_heap_visit (count_block, &census);
  return census;
}

size_t
zzan_live_bytes (void)
{
  return take_census ().bytes;
}

void
zzan_print_statistics (void)
{
  struct census live = take_census ();
  struct rusage usage = { 0 };
  getrusage (RUSAGE_SELF, &usage);
  zzan_print ("ReZZan statistics:\n"
	      "  allocations: %zu (%zu still live, with %zu bytes)\n"
	      "  peak memory: %ld KiB resident, %zu KiB mapped for the heap\n"
	      "  quarantine: %zu of %zu KiB\n"
	      "  page faults: %ld minor, %ld major\n",
	      zzan_heap_allocations (), live.blocks, live.bytes,
	      usage.ru_maxrss, zzan_peak_mapped_bytes () / KIB,
	      zzan_quarantine_bytes () / KIB, zzan_quarantine_limit () / KIB,
	      usage.ru_minflt, usage.ru_majflt);
}

/* The live blocks that have one stack.  */

struct source
{
  uint32_t trace;
  struct census census;
};

/* A hash table of those.  Its unused entries have no blocks.  */

struct profile
{
  struct source *sources;
  size_t capacity, used;
  struct census total;
};

/* Add BLOCK to the profile at DATA.  */

static void
profile_block (const struct zzan_block *block, void *data)
{
  struct profile *profile = data;
  struct zzan_object object = { .storage = ZZAN_NO_OBJECT };
  zzan_heap_find (block->start, &object);
  uint32_t trace = object.allocation.trace;

  /* Other threads may have allocated since the table got its size.  */
  if (profile->used + 1 == profile->capacity)
    return;
  size_t i = trace % profile->capacity;
  while (profile->sources[i].census.blocks
	 && profile->sources[i].trace != trace)
    i = (i + 1) % profile->capacity;
  profile->used += !profile->sources[i].census.blocks;
  profile->sources[i].trace = trace;
  count_block (block, &profile->sources[i].census);
  count_block (block, &profile->total);
}

/* Restore the order of the binary heap of COUNT SOURCES below ROOT.  qsort
   would allocate.  */

static void
sift (struct source *sources, size_t count, size_t root)
{
  for (size_t child; (child = 2 * root + 1) < count; root = child)
    {
      child += (child + 1 < count && (sources[child + 1].census.bytes
				      > sources[child].census.bytes));
      if (sources[child].census.bytes <= sources[root].census.bytes)
	break;
      struct source lesser = sources[root];
      sources[root] = sources[child];
      sources[child] = lesser;
    }
}

void
zzan_print_heap_profile (size_t percent, size_t limit)
{
  struct profile profile = { .capacity = 2 * take_census ().blocks + 101 };
  size_t size = profile.capacity * sizeof *profile.sources, count = 0;
  struct source *sources = profile.sources = zzan_map (size);
  if (!sources)
    return;
  zzan_heap_visit (profile_block, &profile);
  for (size_t i = 0; i < profile.capacity; i++)
    if (sources[i].census.blocks)
      sources[count++] = sources[i];
  for (size_t i = count; i--;)
    sift (sources, count, i);

  zzan_print ("Live Heap Allocations: %zu bytes in %zu chunks; showing top"
	      " %zu%% (at most %zu unique contexts)\n", profile.total.bytes,
	      profile.total.blocks, percent, limit);
  size_t total = max_size (profile.total.bytes, 1);
  for (size_t shown = 0; count && limit-- && shown * 100 / total < percent;)
    {
      const struct census *census = &sources[0].census;
      zzan_print ("%zu byte(s) (%zu%%) in %zu allocation(s)\n", census->bytes,
		  census->bytes * 100 / total, census->blocks);
      zzan_print_trace (sources[0].trace);
      shown += census->bytes;
      sources[0] = sources[--count];
      sift (sources, count, 0);
    }
  zzan_unmap ((uintptr_t) sources, size);
}
