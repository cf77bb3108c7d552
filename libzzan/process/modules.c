/* The registry of modules.

   The dynamic linker keeps an index of all modules, which it lets us read
   without a lock.  We add what only checked modules have.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rezzan-config.h"
#include "process/modules.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gnu/libc-version.h>
#include <limits.h>
#include "base/kernel.h"
#include "base/pages.h"
#include "process/print.h"

static struct zzan_checked_module modules[ZZAN_MAX_MODULES] ZZAN_VAST_ARRAY;
/* An entry is taken from before it has a serial until after it loses that.  */
static bool taken[ZZAN_MAX_MODULES] ZZAN_RARE_ARRAY;
static size_t module_count;
static uint64_t last_serial;

struct zzan_range zzan_loader_image;

/* Return true if one of the loaded segments of CHECKED holds ADDRESS.  */

static bool
loaded_at_p (const struct zzan_checked_module *checked, uintptr_t address)
{
  for (const ElfW (Phdr) *p = checked->segments; p < checked->segments_end; p++)
    if (p->p_type == PT_LOAD
	&& address - checked->module.bias - p->p_vaddr < p->p_memsz)
      return true;
  return false;
}

const ElfW (Phdr) *
zzan_find_segment (const struct zzan_checked_module *checked, unsigned type)
{
  for (const ElfW (Phdr) *p = checked->segments; p < checked->segments_end; p++)
    if (p->p_type == type)
      return p;
  return NULL;
}

/* Describe in *C the module of INFO.  */

static void
describe (const struct dl_phdr_info *info, struct zzan_checked_module *c)
{
  *c = (struct zzan_checked_module) {
    .module = { .image = { UINTPTR_MAX, 0 }, .bias = info->dlpi_addr,
		.path = info->dlpi_name },
    .segments = info->dlpi_phdr,
    .segments_end = info->dlpi_phdr + info->dlpi_phnum,
    .tls_id = info->dlpi_tls_modid
  };

  struct zzan_range *image = &c->module.image;
  for (const ElfW (Phdr) *p = c->segments; p < c->segments_end; p++)
    {
      struct zzan_range range = zzan_segment_range (c, p);
      if (p->p_type == PT_LOAD)
	*image = (struct zzan_range) { min_size (image->low, range.low),
				       max_size (image->high, range.high) };
      else if (p->p_type == PT_GNU_EH_FRAME)
	c->module.unwind_index = (const uint8_t *) range.low;
      else if (p->p_type == PT_DYNAMIC)
	c->module.dynamic = (const ElfW (Dyn) *) range.low;
    }
}

/* A search of the dynamic linker's list.  */

struct search
{
  uintptr_t address;
  struct zzan_checked_module *result;
};

/* A callback of dl_iterate_phdr.  Describe the module of INFO for the search
   at DATA, and stop if it is the one.  */

static int
match (struct dl_phdr_info *info, size_t size UNUSED, void *data)
{
  const struct search *search = data;
  describe (info, search->result);
  return loaded_at_p (search->result, search->address);
}

/* Describe in *RESULT the module that holds ADDRESS, or return false.  This
   takes the dynamic linker's lock.  */

static bool
search_list (uintptr_t address, struct zzan_checked_module *result)
{
  return dl_iterate_phdr (match, &(struct search) { address, result });
}

/* A call of zzan_visit_modules.  */

struct tour
{
  zzan_module_visitor *visit;
  void *data;
};

/* A callback of dl_iterate_phdr.  Show the module of INFO to the tour at
   DATA.  */

static int
show (struct dl_phdr_info *info, size_t size UNUSED, void *data)
{
  const struct tour *tour = data;
  struct zzan_checked_module c;
  describe (info, &c);
  tour->visit (&c.module, tour->data);
  return 0;
}

void
zzan_visit_modules (zzan_module_visitor *visit, void *data)
{
  dl_iterate_phdr (show, &(struct tour) { visit, data });
}

/* A call of zzan_with_modules_fixed.  */

struct errand
{
  void (*function) (void *);
  void *data;
};

/* A callback of dl_iterate_phdr.  Run the errand at DATA, and stop.  */

static int
run_errand (struct dl_phdr_info *info UNUSED, size_t size UNUSED, void *data)
{
  const struct errand *errand = data;
  errand->function (errand->data);
  return 1;
}

void
zzan_with_modules_fixed (void (*function) (void *), void *data)
{
  dl_iterate_phdr (run_errand, &(struct errand) { function, data });
}

/* A call of zzan_visit_writable_data.  */

struct data_tour
{
  void (*visit) (struct zzan_range, void *);
  void *data;
};

/* A callback of dl_iterate_phdr.  Show the writable data of the module of INFO
   to the tour at DATA.  */

static int
show_data (struct dl_phdr_info *info, size_t size UNUSED, void *data)
{
  const struct data_tour *tour = data;
  const struct zzan_checked_module c = {
    .module.bias = info->dlpi_addr, .segments = info->dlpi_phdr,
    .segments_end = info->dlpi_phdr + info->dlpi_phnum
  };
  const ElfW (Phdr) *relro = zzan_find_segment (&c, PT_GNU_RELRO);
  for (const ElfW (Phdr) *p = c.segments; p < c.segments_end; p++)
    if (p->p_type == PT_LOAD && p->p_flags & PF_W)
      {
	/* What is written only during relocation comes first.  */
	struct zzan_range range = zzan_segment_range (&c, p);
	if (relro && relro->p_vaddr == p->p_vaddr)
	  range.low += relro->p_memsz;
	if (range.low < range.high)
	  tour->visit (range, tour->data);
      }
  return 0;
}

void
zzan_visit_writable_data (void (*visit) (struct zzan_range, void *), void *data)
{
  dl_iterate_phdr (show_data, &(struct data_tour) { visit, data });
}

/* Return an address in the C library.  That of one of its functions could be
   that of a stub in the executable.  That of a string cannot.  */

static uintptr_t
libc_address (void)
{
  return (uintptr_t) gnu_get_libc_version ();
}

#ifdef HAVE__DL_FIND_OBJECT

/* As zzan_find_module, by asking the dynamic linker.  */

static bool
find_loaded (uintptr_t address, struct zzan_module *module)
{
  struct dl_find_object found;
  if (_dl_find_object ((void *) address, &found) != 0)
    return false;
  *module = (struct zzan_module) {
    { (uintptr_t) found.dlfo_map_start, (uintptr_t) found.dlfo_map_end },
    found.dlfo_link_map->l_addr, found.dlfo_link_map->l_name,
    found.dlfo_eh_frame, found.dlfo_link_map->l_ld
  };
  return true;
}

#else /* !HAVE__DL_FIND_OBJECT */

/* glibc 2.34 has no index.  We can do without its lock only for the checked
   modules, and for the C library, which start-up asks about.  */

static bool
find_loaded (uintptr_t address, struct zzan_module *module)
{
  static struct zzan_module libc;
  static bool have_libc;
  struct zzan_checked_module found;
  const struct zzan_checked_module *checked;
  if (__atomic_load_n (&have_libc, __ATOMIC_ACQUIRE)
      && zzan_in_range_p (&libc.image, address))
    *module = libc;
  else if ((checked = zzan_find_checked_module (address)))
    *module = checked->module;
  else if (!search_list (address, &found))
    return false;
  else
    {
      *module = found.module;
      if (zzan_in_range_p (&module->image, libc_address ()))
	{
	  libc = *module;
	  __atomic_store_n (&have_libc, true, __ATOMIC_RELEASE);
	}
    }
  return true;
}

#endif /* !HAVE__DL_FIND_OBJECT */

/* Only a static link has these sections.  They hold the C library's code, and
   the part of it that stands for the dynamic linker.  */
extern ZZAN_HIDDEN __attribute__ ((weak)) const char
  __start_zzan_libc_code[], __stop_zzan_libc_code[],
  __start_zzan_loader_code[], __stop_zzan_loader_code[];

bool
zzan_static_link_p (void)
{
  /* In a PIE, gold gives a missing symbol the load address rather than null.  */
  return (uintptr_t) __stop_zzan_libc_code > (uintptr_t) __start_zzan_libc_code;
}

/* Describe in *C the module whose ELF header is loaded at HEADER.  */

static void
describe_header (const ElfW (Ehdr) *header, struct zzan_checked_module *c)
{
  struct dl_phdr_info info = {
    .dlpi_addr = header->e_type == ET_DYN ? (uintptr_t) header : 0,
    .dlpi_name = "",
    .dlpi_phdr = (const ElfW (Phdr) *) ((uintptr_t) header + header->e_phoff),
    .dlpi_phnum = header->e_phnum
  };
  describe (&info, c);
}

/* The ELF header of the module that holds the runtime.  */
extern const ElfW (Ehdr) __ehdr_start ZZAN_HIDDEN __attribute__ ((weak));

/* As zzan_find_module, if ADDRESS is in a static executable.  Its C library
   allocates while it builds its index, when that must not be read.  */

static bool __attribute__ ((noinline))
find_static (uintptr_t address, struct zzan_module *module)
{
  struct zzan_checked_module executable;
  describe_header (&__ehdr_start, &executable);
  *module = executable.module;
  return loaded_at_p (&executable, address);
}

bool
zzan_find_module (uintptr_t address, struct zzan_module *module)
{
  return ((zzan_static_link_p () && find_static (address, module))
	  || find_loaded (address, module));
}

const char *
zzan_module_name (const struct zzan_module *module)
{
  return zzan_executable_p (module) ? zzan_executable_name () : module->path;
}

const char *
zzan_executable_name (void)
{
  static char *executable;
  if (zzan_map_once (&executable, PATH_MAX) && !*executable)
    zzan_syscall (SYS_readlinkat, AT_FDCWD, ZZAN_EXECUTABLE, executable,
		  PATH_MAX - 1);
  return executable && *executable ? executable : program_invocation_name;
}

bool
zzan_in_libc_p (uintptr_t address)
{
  if (zzan_static_link_p ())
    return (address >= (uintptr_t) __start_zzan_libc_code
	    && address < (uintptr_t) __stop_zzan_libc_code);
  struct zzan_module module;
  return (zzan_find_module (libc_address (), &module)
	  && zzan_in_range_p (&module.image, address));
}

/* The dynamic linker may be the caller, and its index may not be ready.  */

void
zzan_find_loader (void)
{
  if (zzan_static_link_p ())
    zzan_loader_image
      = (struct zzan_range) { (uintptr_t) __start_zzan_loader_code,
			      (uintptr_t) __stop_zzan_loader_code };
  else if (_r_debug.r_ldbase)
    {
      struct zzan_checked_module loader;
      describe_header ((const ElfW (Ehdr) *) _r_debug.r_ldbase, &loader);
      zzan_loader_image = loader.module.image;
    }
}

size_t
zzan_module_index (const struct zzan_checked_module *checked)
{
  return checked - modules;
}

const struct zzan_checked_module *
zzan_module_at (size_t index)
{
  return (index < __atomic_load_n (&module_count, __ATOMIC_ACQUIRE)
	  ? &modules[index] : NULL);
}

const struct zzan_checked_module *
zzan_find_checked_module (uintptr_t address)
{
  const struct zzan_checked_module *c;
  for (size_t i = 0; (c = zzan_module_at (i)); i++)
    {
      uint64_t serial = __atomic_load_n (&c->serial, __ATOMIC_ACQUIRE);
      if (!serial || !zzan_in_range_p (&c->module.image, address))
	continue;

      /* The entry may have passed to another module while we read it.  */
      __atomic_thread_fence (__ATOMIC_ACQUIRE);
      if (serial == __atomic_load_n (&c->serial, __ATOMIC_RELAXED))
	return loaded_at_p (c, address) ? c : NULL;
    }
  return NULL;
}

/* Make EXECUTABLE use a copy of its program headers, if they are few.  A fork
   child would take a page fault to read them where they are.  */

static void
copy_headers (struct zzan_checked_module *executable)
{
  static ElfW (Phdr) copies[20];
  size_t count = executable->segments_end - executable->segments;
  if (count > ARRAY_SIZE (copies))
    return;
  for (size_t i = 0; i < count; i++)
    copies[i] = executable->segments[i];
  executable->segments = copies;
  executable->segments_end = copies + count;
}

const struct zzan_checked_module *
zzan_add_module (uintptr_t address, const struct rezzan_global *first,
		 const struct rezzan_global *end)
{
  struct zzan_checked_module found;
  if (!search_list (address, &found))
    return NULL;
  found.globals = first;
  found.globals_end = end;
  if (zzan_executable_p (&found.module))
    copy_headers (&found);

  for (size_t i = 0; i < ZZAN_MAX_MODULES; i++)
    if (!__atomic_test_and_set (&taken[i], __ATOMIC_ACQUIRE))
      {
	modules[i] = found;
	__atomic_store_n (&modules[i].serial,
			  __atomic_add_fetch (&last_serial, 1, __ATOMIC_RELAXED),
			  __ATOMIC_RELEASE);
	raise_count (&module_count, i + 1);
	return &modules[i];
      }
  zzan_print ("ReZZan: more than %d modules are loaded; the globals and"
	      " locals of the rest are not checked\n", ZZAN_MAX_MODULES);
  return NULL;
}

void
zzan_remove_module (const struct zzan_checked_module *checked)
{
  size_t index = zzan_module_index (checked);
  __atomic_store_n (&modules[index].serial, 0, __ATOMIC_SEQ_CST);
  __atomic_clear (&taken[index], __ATOMIC_RELEASE);
}
