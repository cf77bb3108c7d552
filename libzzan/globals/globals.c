/* The redzones of global variables and literals.

   The compiler leaves room around each global and describes it in a
   table.  The tokens are written when the module is loaded, before its
   constructors and so before a fork server.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "globals/globals.h"

#include <sys/mman.h>
#include "base/pages.h"
#include "base/text.h"
#include "globals/guard.h"
#include "globals/tls.h"
#include "process/print.h"

#define MAX_LARGE 65536

/* The large globals.  A free slot starts at 0, and one that is not ready
   ends there.  */
static struct zzan_range large[MAX_LARGE] ZZAN_VAST_ARRAY;
static size_t large_count;

/* Return the pages of SEGMENT, in CHECKED, that cannot be written.  That is
   a whole mapping, so to change its protection splits none; each fork would
   pay for a split.  */

static struct zzan_range
read_only_part (const struct zzan_checked_module *checked,
		const ElfW (Phdr) *segment)
{
  bool writable = segment->p_flags & PF_W;
  if (writable && !(segment = zzan_find_segment (checked, PT_GNU_RELRO)))
    return (struct zzan_range) { 0, 0 };

  /* The dynamic linker leaves the last, partial page of RELRO writable.  */
  struct zzan_range range = zzan_segment_range (checked, segment);
  return (struct zzan_range) {
    align_down (range.low, ZZAN_KERNEL_PAGE),
    writable ? align_down (range.high, ZZAN_KERNEL_PAGE) : range.high
  };
}

/* Give PAGES, in CHECKED, the PROTECTION.  If the kernel refuses, say that
   the result is CONSEQUENCE, and return false.  */

static bool
protect (const struct zzan_checked_module *checked, struct zzan_range pages,
	 int protection, const char *consequence)
{
  if (zzan_protect (pages.low, pages.high - pages.low, protection))
    return true;
  zzan_print ("ReZZan: cannot change the protection of the constants in '%s',"
	      " so %s\n", zzan_module_name (&checked->module), consequence);
  return false;
}

/* Guard those globals of CHECKED that lie in SEGMENT.  */

static void
guard_segment (const struct zzan_checked_module *checked,
	       const ElfW (Phdr) *segment)
{
  struct zzan_range range = zzan_segment_range (checked, segment);
  struct zzan_range constants = read_only_part (checked, segment);
  int protection = PROT_READ | (segment->p_flags & PF_X ? PROT_EXEC : 0);

  bool opened = false;
  for (const struct rezzan_global *g = checked->globals;
       g < checked->globals_end; g++)
    {
      uintptr_t start = zzan_global_start (g, 0);
      if (zzan_thread_local_p (g) || g->right == 0
	  || !zzan_in_range_p (&range, start))
	continue;
      if (!opened && zzan_in_range_p (&constants, start)
	  && !(opened = protect (checked, constants, protection | PROT_WRITE,
				 "some globals have no redzones")))
	return;
      zzan_guard_global (g, start);
    }
  if (opened)
    protect (checked, constants, protection, "writes to them are not caught");
}

/* Index the large globals of CHECKED.  */

static void
index_large (const struct zzan_checked_module *checked)
{
  size_t slot = 0;
  for (const struct rezzan_global *g = checked->globals;
       g < checked->globals_end; g++)
    if (!zzan_thread_local_p (g) && g->size >= ZZAN_LARGE_GLOBAL)
      {
	uintptr_t start = zzan_global_start (g, 0);
	while (!__sync_bool_compare_and_swap (&large[slot].low, 0, start))
	  if (++slot == MAX_LARGE)
	    return;
	__atomic_store_n (&large[slot].high, start + g->size, __ATOMIC_RELEASE);
	raise_count (&large_count, slot + 1);
      }
}

void
zzan_guard_globals (const struct zzan_checked_module *checked)
{
  for (const ElfW (Phdr) *p = checked->segments; p < checked->segments_end; p++)
    if (p->p_type == PT_LOAD)
      guard_segment (checked, p);
  index_large (checked);
}

void
zzan_forget_globals (const struct zzan_checked_module *checked)
{
  for (size_t i = 0; i < large_count; i++)
    if (zzan_in_range_p (&checked->module.image, large[i].low))
      {
	__atomic_store_n (&large[i].high, 0, __ATOMIC_RELAXED);
	__atomic_store_n (&large[i].low, 0, __ATOMIC_RELEASE);
      }
}

uintptr_t
zzan_redzone_after_large (const struct zzan_checked_module *checked,
			  uintptr_t address)
{
  for (size_t i = 0; i < large_count; i++)
    {
      /* Another module's slot may be changing under us.  */
      uintptr_t end = __atomic_load_n (&large[i].high, __ATOMIC_ACQUIRE);
      if (address < end && address >= large[i].low
	  && zzan_in_range_p (&checked->module.image, end))
	{
	  uintptr_t word = align_up (end, REZZAN_WORD);
	  return zzan_token_for_p (*(zzan_word *) word, word) ? word : 0;
	}
    }
  return 0;
}

bool
zzan_find_global (uintptr_t address, struct zzan_object *object)
{
  /* Only the module that holds ADDRESS is sure to stay loaded.  */
  struct zzan_range tls = { 0, 0 };
  const struct zzan_checked_module *checked
    = zzan_find_tls (address, &tls) ? : zzan_find_checked_module (address);
  if (!checked)
    return false;

  size_t nearest = SIZE_MAX;
  for (const struct rezzan_global *g = checked->globals;
       g < checked->globals_end; g++)
    {
      uintptr_t start = zzan_global_start (g, tls.low);
      size_t left = zzan_left_redzone (g);
      size_t distance = zzan_distance (address, start, g->size);
      if (address - (start - left) >= left + g->size + g->right
	  || distance >= nearest)
	continue;

      nearest = distance;
      const char *name = zzan_global_name (g);
      *object = (struct zzan_object) {
	.storage = ZZAN_GLOBAL, .start = start, .size = g->size,
	.name = name, .place = zzan_next_string (name)
      };
    }
  return nearest != SIZE_MAX;
}
