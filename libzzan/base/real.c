/* Find the definitions that the runtime's interposers hide.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/real.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include "base/cpu.h"
#include "base/own-code.h"
#include "base/text.h"

/* The linker gathers the records between these.  */
extern struct zzan_real __start_zzan_reals[] ZZAN_HIDDEN;
extern struct zzan_real __stop_zzan_reals[] ZZAN_HIDDEN;

struct zzan_memory_routines zzan_memory;

/* Before glibc 2.36, RTLD_NEXT finds the oldest version of a function.
   These are the interposed ones whose oldest version behaves otherwise.  */

static const struct
{
  char name[12], version[12];
} revised[] = {
  { "realpath", "GLIBC_2.3" },
  { "regexec", "GLIBC_2.3.4" }
};

/* Return the default version of the next definition of NAME, or null.  */

static void *
find_next (const char *name)
{
  void *function = dlsym (RTLD_NEXT, name);
  for (size_t i = 0; function && i < ARRAY_SIZE (revised); i++)
    if (zzan_same_text_p (name, revised[i].name)
	&& function == dlvsym (RTLD_NEXT, name, ZZAN_OLDEST_GLIBC))
      return dlvsym (RTLD_NEXT, name, revised[i].version);
  return function;
}

/* Return the first definition of NAME unless it is ours, or else null.
   When only a library needs the runtime, libc may come before it.  */

static void *
find_earlier (const char *name)
{
  void *function = dlsym (RTLD_DEFAULT, name);
  /* The program must not find our failure waiting in dlerror.  */
  dlerror ();
  return zzan_own_code_p ((uintptr_t) function) ? NULL : function;
}

void *
zzan_resolve (struct zzan_real *real)
{
  int saved_errno = errno;
  void *function = find_next (real->name);
  if (!function)
    function = find_earlier (real->name);
  __atomic_store_n (&real->function, function, __ATOMIC_RELAXED);
  errno = saved_errno;
  return function;
}

void
zzan_real_start (void)
{
  zzan_memory.move = REAL (memmove);
  zzan_memory.set = REAL (memset);
  zzan_memory.compare = REAL (memcmp);
  size_t count = ((uintptr_t) __stop_zzan_reals
		  - (uintptr_t) __start_zzan_reals) / sizeof (struct zzan_real);
  for (size_t i = 0; i < count; i++)
    if (!__start_zzan_reals[i].function)
      zzan_resolve (&__start_zzan_reals[i]);
}

/* The following stand in for libc's until zzan_real_start has run.  Their
   accesses are volatile, or the compiler would turn each loop back into
   a call.  */

void *
zzan_early_memmove (void *to, const void *from, size_t size)
{
  volatile char *out = to;
  const volatile char *in = from;
  if ((uintptr_t) to - (uintptr_t) from >= size)
    zzan_copy_upwards (to, from, size);
  else
    while (size--)
      out[size] = in[size];
  return to;
}

void *
zzan_early_memset (void *to, int byte, size_t size)
{
  zzan_set_bytes (to, byte, size);
  return to;
}

int
zzan_early_memcmp (const void *a, const void *b, size_t size)
{
  const volatile unsigned char *left = a, *right = b;
  for (size_t i = 0; i < size; i++)
    if (left[i] != right[i])
      return left[i] - right[i];
  return 0;
}
