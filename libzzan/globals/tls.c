/* The redzones of thread-local variables.

   Each thread writes its own as it starts.  The executable's block lies at a
   fixed distance from the thread pointer.  A library's may be allocated on
   demand, under a lock, so each thread keeps a list of where its own are.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "globals/tls.h"

#include "base/pages.h"
#include "globals/guard.h"
#include "process/threads.h"

/* Where a thread has the block of the library with a certain index.  */

struct zzan_tls_block
{
  /* These tell if the index or the thread's entry has been reused.  */
  uint64_t serial;
  uint32_t thread;
  struct zzan_range range;
};

static const struct zzan_checked_module *executable;
static uintptr_t executable_offset, executable_size;

/* By index, whether each library has variables to guard.  The lock keeps
   those that do loaded.  */
static bool wanted[ZZAN_MAX_MODULES] ZZAN_RARE_ARRAY;
static size_t wanted_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Return the size of each thread's block of CHECKED.  */

static size_t
block_size (const struct zzan_checked_module *checked)
{
  return zzan_find_segment (checked, PT_TLS)->p_memsz;
}

/* Guard the variables of CHECKED in the block at START.  */

static void
guard_block (const struct zzan_checked_module *checked, uintptr_t start)
{
  for (const struct rezzan_global *g = checked->globals;
       g < checked->globals_end; g++)
    if (zzan_thread_local_p (g))
      zzan_guard_global (g, zzan_global_start (g, start));
}

/* Return the start of the executable's block in the calling thread.  */

static uintptr_t
executable_block (void)
{
  return (uintptr_t) __builtin_thread_pointer () + executable_offset;
}

void
zzan_guard_executable_tls (void)
{
  if (executable)
    guard_block (executable, executable_block ());
}

/* Guard the calling thread's block of the library CHECKED, and list it.  */

static void
guard_library (const struct zzan_checked_module *checked)
{
  if (!zzan_self
      || !zzan_map_once (&zzan_self->tls_blocks,
			 ZZAN_MAX_MODULES * sizeof *zzan_self->tls_blocks))
    return;
  uintptr_t start = zzan_tls_block (checked->tls_id);
  guard_block (checked, start);

  struct zzan_tls_block *block
    = &zzan_self->tls_blocks[zzan_module_index (checked)];
  block->range = (struct zzan_range) { start, start + block_size (checked) };
  __atomic_signal_fence (__ATOMIC_SEQ_CST);
  block->thread = zzan_self->number;
  block->serial = checked->serial;
}

void
zzan_guard_library_tls (void)
{
  if (!__atomic_load_n (&wanted_count, __ATOMIC_RELAXED))
    return;
  pthread_mutex_lock (&lock);
  const struct zzan_checked_module *checked;
  for (size_t i = 0; (checked = zzan_module_at (i)); i++)
    if (wanted[i])
      guard_library (checked);
  pthread_mutex_unlock (&lock);
}

/* Record whether new threads are to guard the library CHECKED.  */

static void
set_wanted (const struct zzan_checked_module *checked, bool value)
{
  pthread_mutex_lock (&lock);
  wanted[zzan_module_index (checked)] = value;
  __atomic_add_fetch (&wanted_count, value ? 1 : -1, __ATOMIC_RELAXED);
  pthread_mutex_unlock (&lock);
}

void
zzan_add_tls (const struct zzan_checked_module *checked)
{
  const struct rezzan_global *g = checked->globals;
  while (g < checked->globals_end && !zzan_thread_local_p (g))
    g++;
  if (g == checked->globals_end)
    return;

  if (zzan_executable_p (&checked->module))
    {
      executable_offset = (zzan_tls_block (checked->tls_id)
			   - (uintptr_t) __builtin_thread_pointer ());
      executable_size = block_size (checked);
      __atomic_store_n (&executable, checked, __ATOMIC_RELEASE);
      zzan_guard_executable_tls ();
    }
  else
    {
      guard_library (checked);
      set_wanted (checked, true);
    }
}

void
zzan_remove_tls (const struct zzan_checked_module *checked)
{
  if (wanted[zzan_module_index (checked)])
    set_wanted (checked, false);
}

void
zzan_tls_after_fork (void)
{
  lock = (pthread_mutex_t) PTHREAD_MUTEX_INITIALIZER;
}

const struct zzan_checked_module *
zzan_find_tls (uintptr_t address, struct zzan_range *block)
{
  const struct zzan_checked_module *checked
    = __atomic_load_n (&executable, __ATOMIC_ACQUIRE);
  uintptr_t start = executable_block ();
  if (checked && address - start < executable_size)
    {
      *block = (struct zzan_range) { start, start + executable_size };
      return checked;
    }

  const struct zzan_tls_block *b = zzan_self ? zzan_self->tls_blocks : NULL;
  for (size_t i = 0; b && (checked = zzan_module_at (i)); i++, b++)
    if (zzan_in_range_p (&b->range, address) && b->thread == zzan_self->number
	&& b->serial == __atomic_load_n (&checked->serial, __ATOMIC_ACQUIRE))
      {
	*block = b->range;
	return checked;
      }
  return NULL;
}
