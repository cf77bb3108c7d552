/* Look a function up in one module.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/symbols.h"

#include "base/own-code.h"
#include "base/text.h"

/* Marks a version that is not a symbol's default.  */
#define HIDDEN_VERSION 0x8000

/* The start of a DT_GNU_HASH table.  After the filter come the buckets, each
   with the index of its first symbol.  Then comes a word for each symbol from
   FIRST_HASHED on, which is odd if that is the last in its bucket.  */

struct gnu_hash
{
  uint32_t bucket_count, first_hashed, filter_size, filter_shift;
  ElfW (Addr) filter[];
};

/* Return the table in MODULE that has TAG in its dynamic section, or null.  */

static const void *
find_table (const struct zzan_module *module, ElfW (Sxword) tag)
{
  for (const ElfW (Dyn) *d = module->dynamic; d && d->d_tag != DT_NULL; d++)
    if (d->d_tag == tag)
      {
	/* The dynamic linker adds the bias, unless the section is constant.  */
	uintptr_t address = d->d_un.d_ptr;
	return (const void *) (address < module->bias ? address + module->bias
			       : address);
      }
  return NULL;
}

/* Return the indices of the symbols in bucket NUMBER of TABLE.  */

static struct zzan_range
read_bucket (const struct gnu_hash *table, uint32_t number)
{
  const uint32_t *buckets = (const void *) (table->filter + table->filter_size);
  const uint32_t *links = buckets + table->bucket_count;
  uint32_t first = buckets[number], last = first;
  if (first == STN_UNDEF)
    return (struct zzan_range) { 0, 0 };
  while (links[last - table->first_hashed] % 2 == 0)
    last++;
  return (struct zzan_range) { first, last + 1 };
}

/* Return the indices of the symbols of MODULE among which NAME may be, or if
   that is null, any name.  */

static struct zzan_range
find_candidates (const struct zzan_module *module, const char *name)
{
  struct zzan_range all = { 0, 0 };
  const struct gnu_hash *table = find_table (module, DT_GNU_HASH);
  if (!table)
    {
      /* The second word of the older kind of table counts the symbols.  */
      const Elf_Symndx *older = find_table (module, DT_HASH);
      all.high = older ? older[1] : 0;
      return all;
    }
  if (!name || table->bucket_count == 0)
    {
      for (uint32_t i = 0; i < table->bucket_count; i++)
	all.high = max_size (all.high, read_bucket (table, i).high);
      return all;
    }

  uint32_t hash = 5381;
  for (; *name; name++)
    hash = hash * 33 + (uint8_t) *name;
  return read_bucket (table, hash % table->bucket_count);
}

const ElfW (Sym) *
zzan_find_symbol (const struct zzan_module *module, const char *name)
{
  const ElfW (Sym) *symbols = find_table (module, DT_SYMTAB);
  const ElfW (Versym) *versions = find_table (module, DT_VERSYM);
  const char *names = find_table (module, DT_STRTAB);
  struct zzan_range candidates = find_candidates (module, name);
  for (size_t i = candidates.low; i < candidates.high; i++)
    if (symbols[i].st_shndx != SHN_UNDEF
	&& !(versions && versions[i] & HIDDEN_VERSION)
	&& zzan_same_text_p (names + symbols[i].st_name, name))
      return &symbols[i];
  return NULL;
}

void *
zzan_exported_function (const struct zzan_module *module, const char *name)
{
  const ElfW (Sym) *symbol = zzan_find_symbol (module, name);
  return (symbol && ELF64_ST_TYPE (symbol->st_info) == STT_FUNC
	  ? (void *) (module->bias + symbol->st_value) : NULL);
}

void *
zzan_function_beside (const void *pc, const char *name)
{
  struct zzan_module module;
  if (!zzan_find_module ((uintptr_t) pc, &module)
      || zzan_executable_p (&module))
    return NULL;
  void *function = zzan_exported_function (&module, name);
  return zzan_own_code_p ((uintptr_t) function) ? NULL : function;
}

bool
zzan_find_function_name (const struct zzan_module *module, uintptr_t pc,
			 bool (*visit) (const char *, void *), void *data)
{
  const ElfW (Sym) *symbols = find_table (module, DT_SYMTAB);
  const char *names = find_table (module, DT_STRTAB);
  struct zzan_range all = find_candidates (module, NULL);
  for (size_t i = all.low; i < all.high; i++)
    if (symbols[i].st_shndx != SHN_UNDEF
	&& pc - module->bias - symbols[i].st_value < symbols[i].st_size
	&& visit (names + symbols[i].st_name, data))
      return true;
  return false;
}
