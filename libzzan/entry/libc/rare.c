/* Find the next definition of a function on its first call, and take its
   arguments.

   dlsym will not do at such a time.  It forgets what dlerror had to say,
   and takes a lock that the interrupted code, or a thread that is waiting
   for this one, may hold.  So this reads the tables of symbols itself, in
   the modules up to libc, which are never unloaded.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/libc/rare.h"

#include <link.h>

#include "base/text.h"
#include "process/modules.h"

/* Marks a version that is not a symbol's default.  */
#define HIDDEN_VERSION 0x8000

/* The start of a DT_GNU_HASH table.  The filter is followed by the first
   symbol of each bucket, and then by the hash of each symbol from FIRST on,
   whose lowest bit is set if it ends its bucket.  */

struct hash_table
{
  uint32_t buckets, first, filter_words, filter_shift;
  ElfW (Addr) filter[];
};

/* Return the table that has TAG in the dynamic section of MAP, or null.  */

static const void *
find_table (const struct link_map *map, ElfW (Sxword) tag)
{
  for (const ElfW (Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == tag)
      {
	/* A section that is read-only has not been relocated.  */
	uintptr_t address = entry->d_un.d_ptr;
	return (void *) (address + (address < map->l_addr ? map->l_addr : 0));
      }
  return NULL;
}

/* Set *FIRST and *END to the indices of the symbols of MAP among which NAME
   would be.  */

static void
find_candidates (const struct link_map *map, const char *name, uint32_t *first,
		 uint32_t *end)
{
  const struct hash_table *table = find_table (map, DT_GNU_HASH);
  if (!table)
    {
      /* The older kind of table has the number of symbols.  */
      const uint32_t *words = find_table (map, DT_HASH);
      *first = 0;
      *end = words ? words[1] : 0;
      return;
    }

  uint32_t hash = 5381;
  for (; *name; name++)
    hash = hash * 33 + (unsigned char) *name;
  const uint32_t *buckets = (uint32_t *) &table->filter[table->filter_words];
  const uint32_t *hashes = buckets + table->buckets;
  *first = *end = table->buckets ? buckets[hash % table->buckets] : 0;
  for (bool last = *first == 0; !last; ++*end)
    last = hashes[*end - table->first] & 1;
}

/* Return the default definition of NAME in MAP, or null.  */

static const ElfW (Sym) *
find_symbol (const struct link_map *map, const char *name)
{
  const ElfW (Sym) *symbols = find_table (map, DT_SYMTAB);
  const ElfW (Versym) *versions = find_table (map, DT_VERSYM);
  const char *names = find_table (map, DT_STRTAB);
  uint32_t i, end;
  for (find_candidates (map, name, &i, &end); i < end; i++)
    if (symbols[i].st_shndx != SHN_UNDEF
	&& ELF64_ST_BIND (symbols[i].st_info) != STB_LOCAL
	&& !(versions && versions[i] & HIDDEN_VERSION)
	&& zzan_same_text_p (names + symbols[i].st_name, name))
      return &symbols[i];
  return NULL;
}

/* Return the first definition of NAME after ours, or null if it takes the
   dynamic linker to tell.  */

static void *
find_function (const char *name)
{
  bool after_us = false;
  for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next)
    {
      /* The dynamic linker does not search the kernel's module.  */
      if (after_us && !zzan_same_text_p (map->l_name, "linux-vdso.so.1"))
	{
	  const ElfW (Sym) *symbol = find_symbol (map, name);
	  if (symbol)
	    return (ELF64_ST_TYPE (symbol->st_info) == STT_FUNC
		    ? (void *) (map->l_addr + symbol->st_value) : NULL);
	}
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
  next->in_libc = zzan_in_libc_p ((uintptr_t) function);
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
