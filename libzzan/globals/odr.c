/* Find the globals that more than one module defines.

   Equal names prove nothing, since visibility, versions and RTLD_LOCAL keep
   globals apart.  Two definitions are of one global if the dynamic linker has
   bound them to one address.  That may be in a module whose constructors have
   yet to run, or in an executable that only holds a copy.  So each definition
   that has lost its place is kept in a hash table, by that address.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "globals/odr.h"

#include <pthread.h>
#include "base/pages.h"
#include "globals/guard.h"
#include "process/print.h"

#define FIRST_CAPACITY 256

struct slot
{
  uintptr_t address;		/* 0 if the slot is empty.  */
  struct zzan_definition definition;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct slot *slots;
static size_t capacity, used;

/* By index, the serials of the modules that have all their globals in the
   table.  */
static uint64_t indexed[ZZAN_MAX_MODULES] ZZAN_RARE_ARRAY;

/* Return true if SLOT has a definition whose module is still loaded.  */

static bool
current_p (const struct slot *slot)
{
  return (slot->address
	  && slot->definition.checked->serial == slot->definition.serial);
}

/* Return the slot for ADDRESS, which may be empty.  */

static struct slot *
find_slot (uintptr_t address)
{
  size_t i = address * 0x9e3779b97f4a7c15 >> 32;
  while (slots[i &= capacity - 1].address && slots[i].address != address)
    i++;
  return &slots[i];
}

/* Make room for another definition, and return true if there is some.  */

static bool
make_room (void)
{
  if (2 * used < capacity)
    return true;

  struct slot *old = slots;
  size_t old_capacity = capacity, current = 0, wanted = FIRST_CAPACITY;
  for (size_t i = 0; i < old_capacity; i++)
    current += current_p (&old[i]);
  while (wanted < 4 * current)
    wanted *= 2;
  struct slot *fresh = zzan_map (wanted * sizeof *fresh);
  if (!fresh)
    return false;

  slots = fresh;
  capacity = wanted;
  used = current;
  for (size_t i = 0; i < old_capacity; i++)
    if (current_p (&old[i]))
      *find_slot (old[i].address) = old[i];
  if (old)
    zzan_unmap ((uintptr_t) old, old_capacity * sizeof *old);
  return true;
}

/* Enter DEFINITION for ADDRESS, and tell HANDLE if another is there.  The one
   that lies at ADDRESS stays.  If ONLY_CLASH, add no new address.  */

static void
enter (uintptr_t address, const struct zzan_definition *definition,
       bool only_clash, zzan_clash_handler *handle)
{
  static bool said;
  struct zzan_definition other = *definition;
  bool wins = zzan_global_start (definition->global, 0) == address;

  pthread_mutex_lock (&lock);
  bool room = make_room ();
  if (room)
    {
      struct slot *slot = find_slot (address);
      bool clash = current_p (slot);
      if (clash)
	other = slot->definition;
      if (clash ? wins : !only_clash)
	{
	  used += !slot->address;
	  *slot = (struct slot) { address, *definition };
	}
    }
  pthread_mutex_unlock (&lock);

  if (!room && !__atomic_test_and_set (&said, __ATOMIC_RELAXED))
    zzan_print ("ReZZan: out of memory; some globals are not checked for a"
		" second definition\n");
  if (other.global != definition->global)
    handle (address, wins ? &other : definition, wins ? definition : &other);
}

/* Enter each global of CHECKED at its own address, for ONLY_CLASH and
   HANDLE.  */

static void
enter_module (const struct zzan_checked_module *checked, bool only_clash,
	      zzan_clash_handler *handle)
{
  for (const struct rezzan_global *g = checked->globals;
       g < checked->globals_end; g++)
    if (g->right != 0 && !zzan_thread_local_p (g))
      enter (zzan_global_start (g, 0),
	     &(struct zzan_definition) { g, checked, checked->serial, false },
	     only_clash, handle);
}

void
zzan_find_preempting (const struct zzan_checked_module *checked,
		      zzan_clash_handler *handle)
{
  if (__atomic_load_n (&used, __ATOMIC_RELAXED))
    enter_module (checked, true, handle);
}

void
zzan_find_preempted (const struct zzan_checked_module *checked,
		     const struct rezzan_linkage *first,
		     const struct rezzan_linkage *end,
		     zzan_clash_handler *handle)
{
  for (const struct rezzan_linkage *link = first; link < end; link++)
    {
      if (!link->binding)
	continue;
      const struct rezzan_global *global = zzan_linked_global (link);
      uintptr_t address
	= *(const uintptr_t *) ((uintptr_t) &link->binding + link->binding);
      if (zzan_in_range_p (&checked->module.image, address))
	continue;

      const struct zzan_checked_module *winner
	= zzan_find_checked_module (address);
      if (winner
	  && __atomic_exchange_n (&indexed[zzan_module_index (winner)],
				  winner->serial,
				  __ATOMIC_RELAXED) != winner->serial)
	enter_module (winner, false, handle);
      enter (address,
	     &(struct zzan_definition) { global, checked, checked->serial,
					 link->flags & REZZAN_LINKAGE_MERGEABLE },
	     false, handle);
    }
}
