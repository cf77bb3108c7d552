/* The registry of modules: the executable and the shared libraries.

   The functions that find a module take no lock and do not allocate, so a
   signal handler may call them.  What they return holds while the module
   stays loaded, as it must while a program uses the address in question.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_MODULES_H
#define ZZAN_PROCESS_MODULES_H

#include <link.h>
#include "rezzan-abi.h"
#include "base/compiler.h"

/* The running executable, even when its first thread has exited.  */
#define ZZAN_EXECUTABLE "/proc/thread-self/exe"

/* The most checked modules that can be loaded at once.  */
#define ZZAN_MAX_MODULES 4096

/* What is known of any module.  */

struct zzan_module
{
  /* Its memory.  Of an executable with holes, only the segment asked for.  */
  struct zzan_range image;
  uintptr_t bias;		/* What was added to its file's addresses.  */
  const char *path;		/* Empty for the executable.  */
  const uint8_t *unwind_index;	/* Its .eh_frame_hdr, or null.  */
  const ElfW (Dyn) *dynamic;	/* Its dynamic section, or null.  */
};

/* Describe in *MODULE the one that holds ADDRESS, or return false.  */
bool zzan_find_module (uintptr_t address, struct zzan_module *module);

/* Call VISIT with DATA for each module, under the dynamic linker's lock.  */
typedef void zzan_module_visitor (const struct zzan_module *module, void *data);
void zzan_visit_modules (zzan_module_visitor *visit, void *data);

/* Call FUNCTION with DATA under that lock, so that no module comes or goes.  */
void zzan_with_modules_fixed (void (*function) (void *), void *data);

/* Call VISIT with DATA for each range of any module that stays writable, under
   that lock.  */
void zzan_visit_writable_data (void (*visit) (struct zzan_range, void *),
			       void *data);

/* Return the path of MODULE, for a message.  */
const char *zzan_module_name (const struct zzan_module *module);

/* Likewise for the executable.  */
const char *zzan_executable_name (void);

/* Return true if the C library is part of the executable.  */
bool zzan_static_link_p (void);

/* Return true if ADDRESS is in the C library; in a static link, in its
   code.  */
bool zzan_in_libc_p (uintptr_t address);

/* The memory of the dynamic linker, if there is one, from when zzan_start has
   called the function.  */
extern struct zzan_range zzan_loader_image ZZAN_HIDDEN;
void zzan_find_loader (void);

/* Return true if ADDRESS is in the dynamic linker.  */

static inline bool
zzan_in_loader_p (uintptr_t address)
{
  return zzan_in_range_p (&zzan_loader_image, address);
}

/* A module with checked code, which announces its loading and unloading.  */

struct zzan_checked_module
{
  /* Counts the modules ever added, from 1; 0 if this entry is vacant.  */
  uint64_t serial;
  struct zzan_module module;
  const ElfW (Phdr) *segments, *segments_end;
  const struct rezzan_global *globals, *globals_end;
  size_t tls_id;		/* For zzan_tls_block; 0 if it has no TLS.  */
};

static inline bool
zzan_executable_p (const struct zzan_module *module)
{
  return !*module->path;
}

/* Return where SEGMENT of CHECKED is in memory.  */

static inline struct zzan_range
zzan_segment_range (const struct zzan_checked_module *checked,
		    const ElfW (Phdr) *segment)
{
  uintptr_t low = checked->module.bias + segment->p_vaddr;
  return (struct zzan_range) { low, low + segment->p_memsz };
}

/* Return the first segment of TYPE in CHECKED, or null.  */
const ElfW (Phdr) *zzan_find_segment (const struct zzan_checked_module *checked,
				      unsigned type);

/* Return the checked module that has ADDRESS in a loaded segment, or
   null.  */
const struct zzan_checked_module *zzan_find_checked_module (uintptr_t address);

/* Return the index of CHECKED in the registry, and the reverse.  The latter
   gives null past the last entry, and may give one that is vacant.  */
size_t zzan_module_index (const struct zzan_checked_module *checked);
const struct zzan_checked_module *zzan_module_at (size_t index);

/* The following change the registry.  They are called from constructors and
   destructors.  Those run one at a time, except that a thread may open or
   close a library during the ones for start-up and exit.  */

/* Add and return the module that holds ADDRESS and has the globals from
   FIRST to END; or say why not, and return null.  */
const struct zzan_checked_module *
zzan_add_module (uintptr_t address, const struct rezzan_global *first,
		 const struct rezzan_global *end);

/* Remove CHECKED, which is about to be unloaded.  */
void zzan_remove_module (const struct zzan_checked_module *checked);

#endif /* ZZAN_PROCESS_MODULES_H */
