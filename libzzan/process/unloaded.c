/* The modules that have been unloaded.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/unloaded.h"

#include <limits.h>
#include "base/pages.h"
#include "base/real.h"
#include "base/text.h"

/* A module, with its own copy of its path.  */

struct copy
{
  struct zzan_module module;	/* Its path is null until all is set.  */
  char path[];
};

#define MAX_COPY (sizeof (struct copy) + PATH_MAX)

/* What was unloaded in each epoch, MAX_COPY bytes apart.  */
static char *history;
static unsigned epoch_count;

/* The modules that are loaded before a call of dlclose, end to end.  Those
   that do not fit go unnamed.  */

struct snapshot
{
  size_t used;
  char copies[MIB - sizeof (size_t)];
};

/* Return the size of a copy of MODULE.  */

static size_t
size_of_copy (const struct zzan_module *module)
{
  return align_up (sizeof (struct copy) + zzan_text_length (module->path) + 1,
		   _Alignof (struct copy));
}

/* Put a copy of MODULE at PLACE.  */

static void
make_copy (void *place, const struct zzan_module *module)
{
  struct copy *copy = place;
  copy->module.image = module->image;
  copy->module.bias = module->bias;
  zzan_memmove (copy->path, module->path, zzan_text_length (module->path) + 1);
  __atomic_store_n (&copy->module.path, copy->path, __ATOMIC_RELEASE);
}

/* Add MODULE to the snapshot at DATA.  */

static void
add_to_snapshot (const struct zzan_module *module, void *data)
{
  struct snapshot *snapshot = data;
  size_t size = size_of_copy (module);
  if (size <= min_size (MAX_COPY, sizeof snapshot->copies - snapshot->used))
    {
      make_copy (snapshot->copies + snapshot->used, module);
      snapshot->used += size;
    }
}

unsigned
zzan_epoch (void)
{
  return min_size (__atomic_load_n (&epoch_count, __ATOMIC_RELAXED),
		   ZZAN_MAX_EPOCHS);
}

/* If MODULE is no longer loaded, record it, and start an epoch.  */

static void
record_if_gone (const struct zzan_module *module)
{
  struct zzan_module present;
  if ((zzan_find_module (module->image.low, &present)
       && present.bias == module->bias)
      || !zzan_map_once (&history, ZZAN_MAX_EPOCHS * MAX_COPY))
    return;
  unsigned epoch = __atomic_fetch_add (&epoch_count, 1, __ATOMIC_RELAXED);
  if (epoch < ZZAN_MAX_EPOCHS)
    make_copy (history + epoch * MAX_COPY, module);
}

int
zzan_watch_unloading (int (*close) (void *), void *handle)
{
  struct snapshot *snapshot
    = zzan_epoch () < ZZAN_MAX_EPOCHS ? zzan_map (sizeof *snapshot) : NULL;
  if (!snapshot)
    return close (handle);

  zzan_visit_modules (add_to_snapshot, snapshot);
  int result = close (handle);
  for (size_t offset = 0; offset < snapshot->used;)
    {
      const struct copy *copy = (struct copy *) (snapshot->copies + offset);
      record_if_gone (&copy->module);
      offset += size_of_copy (&copy->module);
    }
  zzan_unmap ((uintptr_t) snapshot, sizeof *snapshot);
  return result;
}

bool
zzan_find_module_in_epoch (uintptr_t address, unsigned epoch,
			   struct zzan_module *module)
{
  for (; epoch < zzan_epoch (); epoch++)
    {
      const struct copy *copy = (struct copy *) (history + epoch * MAX_COPY);
      if (__atomic_load_n (&copy->module.path, __ATOMIC_ACQUIRE)
	  && zzan_in_range_p (&copy->module.image, address))
	{
	  *module = copy->module;
	  return true;
	}
    }
  return zzan_find_module (address, module);
}
