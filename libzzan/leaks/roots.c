/* The memory outside the heap from which a program can reach its blocks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/roots.h"

#include <stdlib.h>
#include <sys/auxv.h>
#include "base/context.h"
#include "base/proc.h"
#include "base/real.h"
#include "leaks/coroutines.h"
#include "leaks/descriptors.h"
#include "leaks/hints.h"
#include "process/modules.h"
#include "process/start.h"
#include "stack/fake-stack.h"

/* A larger region may be a reservation, so it is quicker to read the list of
   mappings than to try each page.  */
#define LARGE_REGION (4 * MIB)

/* The most frames between a check and the program's own.  */
#define MOST_IDLE_FRAMES 12

/* `exit' only calls another function, within so many bytes.  */
#define EXIT_SIZE 32

/* From runtime.ld.  */
extern char zzan_bss_start[] ZZAN_HIDDEN, zzan_bss_end[] ZZAN_HIDDEN;

static const char no_maps[] = "/proc/self/maps cannot be read";

static struct zzan_array regions;

/* The arrays of the arguments and the environment, where putenv stores.  */
static struct zzan_range arguments;

/* A thread's static TLS ends with glibc's descriptor, which starts at the
   thread pointer and holds the values of its keys.  Dynamic TLS is in the
   dynamic linker's blocks, which are exempt.  */
static size_t static_tls_size;

/* glibc frees nothing of the first thread's when it exits before others.  */
static uintptr_t first_thread_pointer;

void
zzan_roots_start (void)
{
  size_t alignment = 0;
  REAL_AS (void (*) (size_t *, size_t *), "_dl_get_tls_static_info")
    (&static_tls_size, &alignment);
  if (zzan_self == &zzan_first_thread)
    first_thread_pointer = (uintptr_t) __builtin_thread_pointer ();

  /* The kernel puts those bytes just above the arrays.  */
  arguments = (struct zzan_range) { (uintptr_t) __libc_stack_end,
				    getauxval (AT_RANDOM) };
}

/* Have MARKER scan the parts of RANGE that are mapped, and touch no other.  */

static void
scan_mapped (struct zzan_marker *marker, struct zzan_range range)
{
  if (range.low < range.high && !zzan_marker_done_p (marker)
      && !zzan_visit_readable (range, zzan_scan_readable, marker))
    marker->failure = no_maps;
}

/* Have MARKER scan the static TLS of the thread that has POINTER.  */

static void
scan_tls (struct zzan_marker *marker, uintptr_t pointer)
{
  uintptr_t end = pointer + zzan_descriptor_size ();
  if (zzan_options.use_tls)
    zzan_scan ((struct zzan_range) { end - static_tls_size, end }, marker);
}

/* Have MARKER scan from SP up a stack of which we know nothing else: a signal
   handler's, a coroutine's, or that of a thread which has yet to register.  */

static void
scan_unknown_stack (struct zzan_marker *marker, uintptr_t sp)
{
  /* A block or a variable is scanned as such, without its neighbours.  */
  struct zzan_module module;
  struct zzan_range mapping;
  if (zzan_area_of (sp) < ZZAN_AREAS)
    zzan_scan ((struct zzan_range) { (uintptr_t) &sp, (uintptr_t) (&sp + 1) },
	       marker);
  else if (zzan_find_module (sp, &module))
    return;
  else if (zzan_find_mapping (sp, &mapping))
    zzan_scan_readable ((struct zzan_range) { sp, mapping.high }, marker);
  else
    marker->failure = no_maps;
}

/* Have MARKER scan, to EFFORT, the stacks of a thread that uses nothing below
   SP, and that has ENTRY unless that is null.  */

static void
scan_stacks (struct zzan_marker *marker, const struct zzan_thread *entry,
	     uintptr_t sp, enum zzan_effort effort)
{
  if (!zzan_options.use_stacks)
    return;
  struct zzan_range own = entry ? entry->stack : (struct zzan_range) { 0, 0 };
  bool at_home = zzan_in_range_p (&own, sp);
  if (at_home)
    zzan_scan_unguarded ((struct zzan_range) { sp, own.high }, marker);
  if (entry)
    zzan_visit_fake_frames (entry, zzan_scan, marker);
  if (effort != ZZAN_ALL_ROOTS)
    return;

  /* On any other stack, even one within its own, the thread has left frames at
     a depth that we cannot be sure of.  */
  if (!at_home)
    scan_unknown_stack (marker, sp);
  if (!at_home || sp < entry->contexts_end)
    scan_mapped (marker, own);
}

/* Move CURSOR out to the frame that LIVE_FROM stands for, as in a struct
   zzan_own_frames.  Return false if that is not found.  */

static bool
find_live_frame (struct zzan_cursor *cursor, uintptr_t live_from)
{
  for (int frame = 0; frame < MOST_IDLE_FRAMES; frame++)
    {
      bool in_exit = (zzan_cursor_pc (cursor) - (uintptr_t) REAL (exit)
		      < EXIT_SIZE);
      if (!zzan_step (cursor))
	break;
      if (in_exit || cursor->registers[ZZAN_SP] == live_from)
	return true;
    }
  return false;
}

void
zzan_scan_own_thread (struct zzan_marker *marker,
		      const struct zzan_own_frames *frames,
		      enum zzan_effort effort)
{
  if (zzan_marker_done_p (marker))
    return;

  struct zzan_range in_hand = frames->registers;
  uintptr_t sp = frames->sp;
  struct zzan_cursor cursor = frames->cursor;
  if (frames->live_from && find_live_frame (&cursor, frames->live_from))
    {
      uintptr_t *registers = cursor.registers;
      for (unsigned i = 0; i < ZZAN_REGISTERS; i++)
	if (!(cursor.known & 1 << i))
	  registers[i] = 0;
      in_hand = (struct zzan_range) {
	(uintptr_t) registers, (uintptr_t) (registers + ZZAN_REGISTERS)
      };
      sp = registers[ZZAN_SP];
    }

  if (zzan_options.use_registers)
    zzan_scan (in_hand, marker);
  scan_stacks (marker, zzan_self, sp, effort);
  scan_tls (marker, (uintptr_t) __builtin_thread_pointer ());
}

void
zzan_scan_thread (struct zzan_marker *marker,
		  const struct zzan_suspended *thread)
{
  if (!thread->context)
    return;
  if (zzan_options.use_registers)
    {
      zzan_scan (zzan_context_general (thread->context), marker);
      zzan_scan (zzan_context_vectors (thread->context), marker);
    }
  scan_stacks (marker, thread->entry,
	       zzan_context_sp (thread->context) - ZZAN_BELOW_SP,
	       ZZAN_ALL_ROOTS);
  scan_tls (marker, thread->thread_pointer);
}

/* A call of zzan_scan_process.  */

struct tour
{
  struct zzan_marker *marker;
  enum zzan_effort effort;
  void (*scan) (struct zzan_range, void *);
};

/* Scan RANGE, which may be large, for TOUR.  */

static void
scan_root (const struct tour *tour, struct zzan_range range)
{
  struct zzan_marker *marker = tour->marker;
  if (tour->effort == ZZAN_LIKELY_ROOTS)
    {
      size_t count;
      const uintptr_t *hints = zzan_hints (&count);
      for (size_t i = 0; i < count && !zzan_marker_done_p (marker); i++)
	if (zzan_in_range_p (&range, hints[i]))
	  tour->scan (zzan_hinted_part (range, hints[i]), marker);
      return;
    }
  marker->hinted = range.low;
  tour->scan (range, marker);
  marker->hinted = 0;
}

/* Scan RANGE for the tour at DATA, less the runtime's own variables.  */

static void
scan_data (struct zzan_range range, void *data)
{
  struct zzan_range below = { 0, (uintptr_t) zzan_bss_start };
  struct zzan_range above = { (uintptr_t) zzan_bss_end, UINTPTR_MAX };
  scan_root (data, zzan_intersection (range, below));
  scan_root (data, zzan_intersection (range, above));
}

void
zzan_scan_process (struct zzan_marker *marker, enum zzan_effort effort)
{
  struct tour tour = { marker, effort, zzan_scan_unguarded };
  if (zzan_options.use_globals)
    zzan_visit_writable_data (scan_data, &tour);
  zzan_scan (arguments, marker);
  if (first_thread_pointer && zzan_self != &zzan_first_thread)
    scan_tls (marker, first_thread_pointer);

  /* Any part of a region may have been unmapped.  */
  tour.scan = zzan_scan_readable;
  if (zzan_options.use_root_regions)
    ZZAN_FOR_EACH (const struct zzan_range, region, &regions)
      if (effort == ZZAN_LIKELY_ROOTS
	  || region->high - region->low < LARGE_REGION
	  || !zzan_visit_readable (*region, scan_data, &tour))
	scan_root (&tour, *region);
}

/* Have the marker at DATA scan STACK, most of which may be untouched.  */

static void
scan_coroutine_stack (struct zzan_range stack, void *data)
{
  if (!zzan_marker_done_p (data))
    zzan_visit_touched (stack, zzan_scan_readable, data);
}

void
zzan_scan_dormant (struct zzan_marker *marker)
{
  if (zzan_marker_done_p (marker))
    return;
  if (!__libc_single_threaded && zzan_options.use_tls)
    zzan_visit_descriptors (zzan_scan_readable, marker);
  if (zzan_options.use_stacks
      && !zzan_visit_coroutine_stacks (scan_coroutine_stack, marker))
    marker->failure = "the stack of a coroutine could not be recorded";
}

bool
zzan_add_root_region (struct zzan_range region)
{
  struct zzan_range *place = zzan_array_append (&regions, sizeof *place);
  if (place)
    *place = region;
  return place;
}

bool
zzan_remove_root_region (struct zzan_range region)
{
  /* The newest is the likeliest to go.  */
  struct zzan_range *all = regions.elements;
  for (size_t i = regions.count; i-- > 0;)
    if (all[i].low == region.low && all[i].high == region.high)
      {
	all[i] = all[--regions.count];
	return true;
      }
  return false;
}
