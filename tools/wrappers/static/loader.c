/* What the runtime asks of the dynamic linker, for a program that has none.

   A static link gets a copy of libc.a in which each function that the runtime
   wraps has another name.  So the program's calls reach the wrappers, libc's
   own calls do not, and the program's definitions win, all as in a dynamic
   link.  These functions lead from a wrapper to its function's new name.  They
   are local to the runtime.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <dlfcn.h>
#include <link.h>
#include "base/compiler.h"

/* static-symbols.h has a line SYMBOL (NAME, LINKED) for each NAME that the
   runtime may look up, in the order of strcmp.  */

#define SYMBOL(name, linked) extern char libc_##name[] __asm__ (#linked);
#include "static-symbols.h"
#undef SYMBOL

static const struct
{
  const char *name;
  void *address;
} symbols[] = {
#define SYMBOL(name, linked) { #name, libc_##name },
#include "static-symbols.h"
};

/* As strcmp, which is a wrapper here.  */

static int
compare (const char *a, const char *b)
{
  while (*a && *a == *b)
    a++, b++;
  return *a - *b;
}

/* The C library is the only other module, whatever HANDLE says.  */

void *
dlsym (void *handle UNUSED, const char *name)
{
  size_t low = 0, high = ARRAY_SIZE (symbols);
  while (low < high)
    {
      size_t middle = (low + high) / 2;
      int order = compare (name, symbols[middle].name);
      if (order == 0)
	return symbols[middle].address;
      if (order < 0)
	high = middle;
      else
	low = middle + 1;
    }
  return NULL;
}

/* It has one version of each function.  */

void *
dlvsym (void *handle, const char *name, const char *version UNUSED)
{
  return dlsym (handle, name);
}

/* The list of shared libraries is empty.  */

struct r_debug _r_debug;

/* A callback of dl_iterate_phdr.  Store the calling thread's block of the
   module of INFO at DATA, and stop.  */

static int
take_tls_block (struct dl_phdr_info *info, size_t size UNUSED, void *data)
{
  *(void **) data = info->dlpi_tls_data;
  return 1;
}

/* The executable is the first module, and the only checked one.  */

void *
__tls_get_addr (const size_t *index UNUSED)
{
  void *block = NULL;
  dl_iterate_phdr (take_tls_block, &block);
  return block;
}
