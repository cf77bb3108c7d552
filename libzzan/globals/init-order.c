/* Poison the globals that a unit's initializer must not rely on.

   Tokens overwrite what they poison, so the contents are kept aside.  They are
   put back after each initializer, as the code that runs in between may be
   unchecked.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "globals/init-order.h"

#include <pthread.h>
#include "base/pages.h"
#include "globals/guard.h"
#include "process/print.h"

/* How much of a global is poisoned.  This is paid for each unit.  */
#define MAX_WITHHELD (64 * KIB)

/* How many initializers may be under way, each having opened a library, before
   the outer ones are forgotten.  */
#define MAX_NESTING 64

struct watched_global
{
  zzan_word *words, *saved;
  uint32_t count;		/* Of those words.  */
  uint32_t unit;
  bool begun;			/* Its unit's initializer has.  */
  bool withheld;
};

/* The saved words follow the globals, in one mapping.  */

struct watched_module
{
  struct watched_module *next;
  const struct zzan_checked_module *checked;
  uint64_t serial;		/* That module's, while it is loaded.  */
  size_t size, count;
  struct watched_global globals[];
};

struct initializer
{
  const struct zzan_checked_module *checked;
  uint32_t unit;
  bool strict;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct watched_module *modules;
static struct initializer running[MAX_NESTING];
static size_t depth, withheld_count;
static bool relaxed;

/* Return the number of words to poison for LINK.  */

static size_t
word_count (const struct rezzan_linkage *link)
{
  size_t size = min_size (zzan_linked_global (link)->size, MAX_WITHHELD);
  return align_up (size, REZZAN_WORD) / REZZAN_WORD;
}

void
zzan_watch_globals (const struct zzan_checked_module *checked,
		    const struct rezzan_linkage *first,
		    const struct rezzan_linkage *end)
{
  size_t count = 0, words = 0;
  for (const struct rezzan_linkage *link = first; link < end; link++)
    if (link->unit)
      count++, words += word_count (link);
  if (count == 0)
    return;

  struct watched_module *module;
  size_t size = align_up (sizeof *module + count * sizeof *module->globals
			  + words * REZZAN_WORD, ZZAN_KERNEL_PAGE);
  if (!(module = zzan_map (size)))
    {
      zzan_print ("ReZZan: out of memory; the order of initialization is not"
		  " checked in '%s'\n", zzan_module_name (&checked->module));
      return;
    }

  *module = (struct watched_module) { NULL, checked, checked->serial, size, 0 };
  zzan_word *saved = (zzan_word *) &module->globals[count];
  for (const struct rezzan_linkage *link = first; link < end; link++)
    if (link->unit)
      {
	module->globals[module->count++] = (struct watched_global) {
	  (zzan_word *) zzan_global_start (zzan_linked_global (link), 0), saved,
	  word_count (link), link->unit, false, false
	};
	saved += word_count (link);
      }

  pthread_mutex_lock (&lock);
  module->next = modules;
  modules = module;
  pthread_mutex_unlock (&lock);
}

/* Return the token for WORD.  */

static uint64_t
token_for (const zzan_word *word)
{
  return zzan_token ((uintptr_t) word, REZZAN_KIND_UNINITIALIZED, 0);
}

/* Poison GLOBAL.  */

static void
withhold (struct watched_global *global)
{
  for (size_t i = 0; i < global->count; i++)
    {
      global->saved[i] = global->words[i];
      global->words[i] = token_for (&global->words[i]);
    }
}

/* Put back the contents of GLOBAL, but for what unchecked code has written.  */

static void
give_back (struct watched_global *global)
{
  for (size_t i = 0; i < global->count; i++)
    {
      zzan_word *word = &global->words[i];
      uint64_t changes = *word ^ token_for (word);
      if (LIKELY (changes == 0))
	{
	  *word = global->saved[i];
	  continue;
	}

      /* A write has an aligned size, and may leave some bytes as they were.  */
      unsigned first = __builtin_ctzl (changes) / 8;
      unsigned last = (63 - __builtin_clzl (changes)) / 8;
      unsigned size = first == last ? 1 : 2 << (31 - __builtin_clz (first ^ last));
      uint64_t written = UINT64_MAX >> (64 - 8 * size) << 8 * (first & -size);
      *word = (*word & written) | (global->saved[i] & ~written);
    }
}

/* Bring the poison of MODULE up to date for the initializer NOW, which is null
   if none is running.  Return how many globals are poisoned.  */

static size_t
update_module (struct watched_module *module, const struct initializer *now)
{
  size_t count = 0;
  for (struct watched_global *g = module->globals;
       g < module->globals + module->count; g++)
    {
      bool own = now && now->checked == module->checked && now->unit == g->unit;
      g->begun |= own;
      bool wanted = now && !own && (!g->begun || (now->strict && !relaxed));
      if (wanted && !g->withheld)
	withhold (g);
      else if (!wanted && g->withheld)
	give_back (g);
      count += g->withheld = wanted;
    }
  return count;
}

/* Likewise for all modules and the innermost initializer, under the lock.  */

static void
update (void)
{
  const struct initializer *now
    = depth - 1 < MAX_NESTING ? &running[depth - 1] : NULL;
  size_t count = 0;
  for (struct watched_module **link = &modules, *module; (module = *link);)
    if (module->checked->serial == module->serial)
      {
	count += update_module (module, now);
	link = &module->next;
      }
    else
      {
	*link = module->next;
	zzan_unmap ((uintptr_t) module, module->size);
      }
  __atomic_store_n (&withheld_count, count, __ATOMIC_RELAXED);
}

void
zzan_begin_initializer (uintptr_t pc, uint32_t unit, bool strict)
{
  pthread_mutex_lock (&lock);
  if (depth < MAX_NESTING)
    running[depth]
      = (struct initializer) { zzan_find_checked_module (pc), unit, strict };
  depth++;
  update ();
  pthread_mutex_unlock (&lock);
}

void
zzan_end_initializer (void)
{
  pthread_mutex_lock (&lock);
  depth--;
  update ();
  pthread_mutex_unlock (&lock);
}

void
zzan_relax_init_order (void)
{
  if (__atomic_load_n (&relaxed, __ATOMIC_RELAXED))
    return;
  pthread_mutex_lock (&lock);
  relaxed = true;
  update ();
  pthread_mutex_unlock (&lock);
}

bool
zzan_globals_withheld_p (void)
{
  return __atomic_load_n (&withheld_count, __ATOMIC_RELAXED) != 0;
}
