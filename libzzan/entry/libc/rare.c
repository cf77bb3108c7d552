/* Find the next definition of a function on its first call, and take its
   arguments.

   dlsym will not do at such a time, as process/symbols.h explains.  So this
   searches the modules up to libc, which are never unloaded.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/libc/rare.h"

#include <link.h>

#include "base/text.h"
#include "process/symbols.h"

/* A program at a fixed address may have none.  */
#pragma weak _DYNAMIC

/* Return the first definition of NAME after ours, or null if it takes the
   dynamic linker to tell.  */

static void *
find_function (const char *name)
{
  bool after_us = false;
  for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next)
    {
      /* The dynamic linker does not search the kernel's module.  */
      struct zzan_module module = { .bias = map->l_addr, .dynamic = map->l_ld };
      if (after_us && !zzan_same_text_p (map->l_name, "linux-vdso.so.1")
	  && zzan_find_symbol (&module, name))
	return zzan_exported_function (&module, name);
      if (zzan_in_libc_p ((uintptr_t) map->l_ld))
	break;
      after_us |= map->l_ld == _DYNAMIC;
    }
  return NULL;
}

void *
zzan_find_next (struct zzan_next *next, const char *name)
{
  void *function = __atomic_load_n (&next->function, __ATOMIC_ACQUIRE);
  if (LIKELY (function))
    return function;
  function = find_function (name);
  if (!function)
    function = zzan_resolve (&(struct zzan_real) { NULL, name });
  /* A static link reaches an indirect function by a stub outside libc.  */
  next->in_libc = (zzan_static_link_p ()
		   || zzan_in_libc_p ((uintptr_t) function));
  __atomic_store_n (&next->function, function, __ATOMIC_RELEASE);
  return function;
}

void *
zzan_take_pointer (va_list *arguments)
{
  return va_arg (*arguments, void *);
}

void
zzan_take_object (va_list *arguments, size_t size,
		  enum zzan_direction direction)
{
  check_if_given (zzan_take_pointer (arguments), size, direction);
}
