/* The process's mappings, and what they hold.

   A region is a mapping that exists at the checkpoint.  A run may do as it
   likes in the gaps between the regions, which are emptied after it.  It may
   write to a region, protect it and discard its pages, but not unmap or replace
   it.  A lasting region is one of the tenant's (see tenant.h).

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/mappings.h"

#include <sys/mman.h>

#include "base/pages.h"
#include "base/proc.h"
#include "rewind/child.h"
#include "rewind/clocks.h"
#include "rewind/snapshot.h"
#include "rewind/store.h"
#include "rewind/tenant.h"

#define READ_WRITE (PROT_READ | PROT_WRITE)
#define HIGHEST_ADDRESS (((uintptr_t) 1 << ZZAN_ADDRESS_BITS) - ZZAN_KERNEL_PAGE)

extern void *__libc_stack_end;

const struct zzan_tenant *zzan_tenant;

struct region
{
  _Alignas (ZZAN_KEPT_ALIGN) struct zzan_range range;
  int protection;
  bool shared, anonymous, lasting;
  bool locked;			/* This run has locked pages of a lasting one.  */
  struct zzan_pages *pages;	/* Null until the region can be written.  */

  /* These enclose what this run has mapped in the gap below the region, what it
     has protected in it, and where it has changed guard pages.  */
  struct zzan_range mapped, protected, guarded;
};

static struct mappings
{
  struct region *regions, *end;	/* The last is empty, and ends the last gap.  */
  struct region *stack;
  uintptr_t first_break;
  bool break_moved;
} *mappings;

static bool
empty_p (struct zzan_range range)
{
  return range.low >= range.high;
}

/* Make *HULL enclose RANGE too.  */

static void
enclose (struct zzan_range *hull, struct zzan_range range)
{
  *hull = (empty_p (*hull) ? range
	   : (struct zzan_range) { min_size (hull->low, range.low),
				   max_size (hull->high, range.high) });
}

/* Return the pages that hold SIZE bytes at START.  */

static struct zzan_range
pages_at (uintptr_t start, size_t size)
{
  return (struct zzan_range) { align_down (start, ZZAN_KERNEL_PAGE),
			       align_up (start + size, ZZAN_KERNEL_PAGE) };
}

/* Return the first region that ends after ADDRESS, or else the last.  */

static struct region *
region_from (uintptr_t address)
{
  struct region *low = mappings->regions, *high = mappings->end - 1;
  while (low < high)
    {
      struct region *middle = low + (high - low) / 2;
      if (middle->range.high > address)
	high = middle;
      else
	low = middle + 1;
    }
  return low;
}

/* Return true if no region has any of SIZE bytes at START.  */

static bool
in_gap_p (uintptr_t start, size_t size)
{
  return empty_p (zzan_intersection (region_from (start)->range,
				     pages_at (start, size)));
}

/* Return true if the tenant has any of RANGE.  */

static bool
lasting_p (struct zzan_range range)
{
  return zzan_tenant && zzan_tenant->overlaps_p (range);
}

/* Add a region for MAPPING.  Return true if there is no room for it.  */

static bool
add_region (const struct zzan_mapping *mapping, void *unused UNUSED)
{
  if (mapping->range.high > HIGHEST_ADDRESS)
    return false;

  /* This one takes the place of the last.  */
  struct region *region = mappings->end - 1;
  if (!zzan_keep (sizeof *region))
    return true;
  mappings->end++;
  region->range = mapping->range;
  region->protection = mapping->protection;
  region->shared = mapping->shared || mapping->range.low == ZZAN_STORE;
  region->anonymous = mapping->inode == 0;
  region->lasting = !mapping->protection && lasting_p (mapping->range);
  return false;
}

/* Have the snapshot cover REGION, and return true if it does.  */

static bool
watch (struct region *region)
{
  if (!region->pages)
    region->pages = zzan_watch_pages (region->range, region->anonymous,
				      region->protection & PROT_WRITE);
  return region->pages;
}

bool
zzan_record_memory (int server)
{
  if (!zzan_start_snapshot (server))
    return false;
  if (zzan_tenant)
    zzan_tenant->reserve ();
  mappings = zzan_keep (sizeof *mappings);
  mappings->first_break = zzan_syscall (SYS_brk, 0);
  mappings->regions = zzan_keep (sizeof *mappings->regions);
  mappings->end = mappings->regions + 1;
  if (zzan_visit_mappings (add_region, NULL))
    return false;
  mappings->end[-1].range = pages_at (HIGHEST_ADDRESS, 0);
  mappings->end[-1].shared = true;
  mappings->stack = region_from ((uintptr_t) __libc_stack_end);

  for (struct region *r = mappings->regions; r < mappings->end; r++)
    if (r->protection & PROT_WRITE && !r->shared && !watch (r))
      return false;

  /* An emulated kernel may tell us nothing of the page that we have written,
     or of faults.  */
  const struct region *own = region_from ((uintptr_t) &mappings);
  return (own->pages && zzan_page_saved_p (own->pages, (uintptr_t) &mappings)
	  && zzan_reset_usage ());
}

void
zzan_forsake_memory (void)
{
  if (zzan_tenant)
    zzan_tenant->vacate ();
}

/* A call has returned RESULT, which is an error or the address of SIZE new
   bytes.  Return that.  */

static long
note_mapping (long result, size_t size)
{
  if (result >= 0)
    enclose (&region_from (result)->mapped, pages_at (result, size));
  return result;
}

/* Make CALL, which is to `mmap'.  */

static long
map (const struct zzan_syscall *call)
{
  size_t size = call->arguments[1];
  int protection = call->arguments[2], flags = call->arguments[3];
  if (protection & PROT_EXEC && !(flags & MAP_ANONYMOUS))
    {
      zzan_give_up (ZZAN_LOADED_CODE, NULL);
      return ZZAN_DECLINED;
    }

  /* The first two would make the mapping larger than SIZE.  And a fork child
     might get the place that it hints at, where we have the tenant.  */
  uintptr_t start = call->arguments[0];
  if (flags & (MAP_GROWSDOWN | MAP_HUGETLB)
      || (flags & MAP_FIXED && !in_gap_p (start, size))
      || (start && lasting_p (pages_at (start, size))))
    return ZZAN_DECLINED;
  return note_mapping (zzan_make_call (call), size);
}

/* Make CALL, which is to `mremap'.  */

static long
remap (const struct zzan_syscall *call)
{
  const long *arguments = call->arguments;
  if (!in_gap_p (arguments[0], max_size (arguments[1], 1))
      || (arguments[3] & MREMAP_FIXED && !in_gap_p (arguments[4], arguments[2])))
    return ZZAN_DECLINED;
  return note_mapping (zzan_make_call (call), arguments[2]);
}

/* Make CALL, which is to `brk'.  */

static long
move_break (const struct zzan_syscall *call)
{
  uintptr_t wanted = call->arguments[0];
  if (wanted && wanted < mappings->first_break)
    return ZZAN_DECLINED;
  mappings->break_moved |= wanted != 0;
  return zzan_make_call (call);
}

/* Get ready for ADVICE about the PART of REGION, and return true if it can be
   undone.  */

static bool
prepare_advice (struct region *region, struct zzan_range part, int advice)
{
  switch (advice)
    {
    case MADV_NORMAL:
    case MADV_RANDOM:
    case MADV_SEQUENTIAL:
    case MADV_WILLNEED:
    case MADV_NOHUGEPAGE:
    case MADV_DONTDUMP:
    case MADV_DODUMP:
      return true;

    case MADV_GUARD_INSTALL:
    case MADV_GUARD_REMOVE:
      enclose (&region->guarded, part);
      /* Fall through.  */
    case MADV_DONTNEED:
      if (region->lasting)
	return advice == MADV_DONTNEED;
      if (!(region->protection & PROT_WRITE))
	enclose (&region->protected, part);
      return (!region->shared && !(region->protection & PROT_EXEC)
	      && watch (region) && zzan_save_pages (region->pages, part));

    default:
      return false;
    }
}

/* Likewise for giving it PROTECTION.  */

static bool
prepare_protection (struct region *region, struct zzan_range part,
		    int protection)
{
  enclose (&region->protected, part);
  return (!region->shared && !(region->protection & PROT_EXEC)
	  && !(protection & ~(READ_WRITE | PROT_EXEC))
	  && (region->lasting || watch (region)));
}

/* Likewise for locking it.  */

static bool
prepare_lock (struct region *region, struct zzan_range part UNUSED,
	      int unused UNUSED)
{
  return region->locked = region->lasting;
}

/* Make CALL, which changes some pages, once PREPARE has agreed for each region
   among them.  */

static long
change_pages (const struct zzan_syscall *call,
	      bool (*prepare) (struct region *, struct zzan_range, int))
{
  struct zzan_range range = pages_at (call->arguments[0], call->arguments[1]);
  for (struct region *r = region_from (range.low); r < mappings->end; r++)
    {
      struct zzan_range part = zzan_intersection (r->range, range);
      if (empty_p (part))
	break;
      if (!prepare (r, part, call->arguments[2]))
	return ZZAN_DECLINED;
    }
  return zzan_make_call (call);
}

long
zzan_mapping_call (const struct zzan_syscall *call)
{
  switch (call->number)
    {
    case SYS_brk:
      return move_break (call);
    case SYS_madvise:
      return change_pages (call, prepare_advice);
    case SYS_mlock:
      return change_pages (call, prepare_lock);
    case SYS_mmap:
      return map (call);
    case SYS_mprotect:
      return change_pages (call, prepare_protection);
    case SYS_mremap:
      return remap (call);

      /* That leaves `munmap'.  */
    default:
      return (in_gap_p (call->arguments[0], call->arguments[1])
	      ? zzan_make_call (call) : ZZAN_DECLINED);
    }
}

/* Make system call NUMBER for RANGE, with one more ARGUMENT, unless the range
   is empty.  Return true unless it fails.  */

static bool
apply (long number, struct zzan_range range, int argument)
{
  return (empty_p (range)
	  || zzan_syscall (number, range.low, range.high - range.low,
			   argument) == 0);
}

/* Close what the run has opened in REGION, which is a lasting one, and return
   true if that works.  */

static bool
close_region (struct region *region)
{
  struct zzan_range opened = region->protected;
  bool locked = region->locked;
  region->protected = (struct zzan_range) { 0, 0 };
  region->locked = false;
  return (apply (SYS_mprotect, opened, PROT_NONE)
	  && (!locked || apply (SYS_munlock, region->range, 0)));
}

/* Undo what the run has done to REGION and to the gap below it, and return true
   if that works.  Unless it has FAULTED, it has written no new page.  */

static bool
restore_region (struct region *region, bool faulted)
{
  if (!apply (SYS_munmap, region->mapped, 0))
    return false;
  region->mapped = (struct zzan_range) { 0, 0 };
  if (region->lasting)
    return close_region (region);

  bool writable = region->protection & PROT_WRITE;
  struct zzan_range part = writable ? region->range : region->protected;
  if (!region->pages || empty_p (part))
    return true;

  bool done = (apply (SYS_mprotect, region->protected, READ_WRITE)
	       && zzan_restore_guards (region->pages, region->guarded)
	       && (!faulted || zzan_find_written (region->pages, part)));
  if (done)
    zzan_restore_pages (region->pages, part);
  if (region->protection != READ_WRITE)
    done &= apply (SYS_mprotect, region->protected, region->protection);
  region->protected = region->guarded = (struct zzan_range) { 0, 0 };
  return done;
}

bool
zzan_restore_memory (void)
{
  if (mappings->break_moved
      && zzan_syscall (SYS_brk, mappings->first_break)
	 != (long) mappings->first_break)
    return false;
  mappings->break_moved = false;

  /* The stack grows with no call.  */
  bool faulted = zzan_reset_usage ();
  struct region *stack = mappings->stack;
  if (faulted)
    stack->mapped = (struct zzan_range) { stack[-1].range.high,
					  stack->range.low };

  zzan_begin_restoring ();
  for (struct region *r = mappings->regions; r < mappings->end; r++)
    if (!restore_region (r, faulted))
      return false;

  /* Our own faults are not the next run's.  */
  if (faulted)
    zzan_reset_usage ();
  return zzan_end_restoring ();
}
