/* Get pages from the kernel and give them back.

   Addresses are multiples of ZZAN_KERNEL_PAGE.  Nothing here changes errno
   or goes through libc, whose functions a program may replace.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_PAGES_H
#define ZZAN_BASE_PAGES_H

#include <sys/mman.h>
#include "base/cpu.h"

/* From Linux 6.13.  */
#ifndef MADV_GUARD_INSTALL
#define MADV_GUARD_INSTALL 102
#define MADV_GUARD_REMOVE 103
#endif

/* If set, this is offered each call that maps, protects or discards pages.  It
   returns true if it has made the call, and put the result in place of its
   number.  */
struct zzan_syscall;
extern bool (*zzan_page_interceptor) (struct zzan_syscall *) ZZAN_HIDDEN;

/* Make CALL, by way of that if it is set, and return its result.  */
long zzan_offer_call (const struct zzan_syscall *call);

/* Return SIZE bytes of zeros for the runtime's own use, or null.  */
void *zzan_map (size_t size);

/* Likewise, but the children of `fork' share them.  */
void *zzan_map_shared (size_t size);

/* Likewise for a SIZE of terabytes, of which little will be touched.  Rewinding
   and core dumps pass over it.  */
void *zzan_map_vast (size_t size);

/* The slow path of zzan_map_once.  */
void *zzan_map_first (void **slot, size_t size);

/* Return the pointer at SLOT.  If it is null, first set it to SIZE fresh
   bytes, if there are any.  Threads may race to do this.  */

static inline void *
zzan_map_once (void *slot, size_t size)
{
  void *pages = __atomic_load_n ((void **) slot, __ATOMIC_ACQUIRE);
  return LIKELY (pages) ? pages : zzan_map_first (slot, size);
}

enum zzan_mapped
{
  ZZAN_MAPPED,
  ZZAN_ADDRESS_TAKEN,
  ZZAN_NO_MEMORY
};

/* Map SIZE bytes of zeros at START, unless something is there.  If
   POPULATE, they are about to be written.  */
enum zzan_mapped zzan_map_at (uintptr_t start, size_t size, bool populate);

/* Map SIZE inaccessible bytes at START, and return true, unless something is
   there.  */
bool zzan_reserve_at (uintptr_t start, size_t size);

/* If the kernel allows, make the SIZE writable bytes at START a private mapping
   of a file that holds them.  Until they are touched again, `fork' then has
   no page tables to copy for them.  */
void zzan_move_to_file (uintptr_t start, size_t size);

/* Move the pages behind SIZE bytes at START, which stay mapped, to a new and
   writable mapping.  Return its address, or 0 if they are not all of one kind or
   Linux is older than 5.7.  */
uintptr_t zzan_move_away (uintptr_t start, size_t size);

/* Move the mapping of OLD_SIZE bytes at OLD over the SIZE fresh bytes at START,
   and cut or extend it to fit.  Or else unmap it, and return false.  */
bool zzan_move_over (uintptr_t old, size_t old_size, uintptr_t start,
		     size_t size);

/* Return how many of the SIZE bytes at START come before the first page that
   is not in memory.  */
size_t zzan_resident_bytes (uintptr_t start, size_t size);

/* Unmap SIZE bytes at START, or else discard them and return false.  */
bool zzan_unmap (uintptr_t start, size_t size);

/* Give back the memory behind SIZE bytes at START; they read as zeros.  */
void zzan_discard (uintptr_t start, size_t size);

/* Discard SIZE bytes at START and make them inaccessible, without splitting
   their mapping.  Return true if the kernel could, as it can from Linux
   6.13 on; a SIZE of 0 just asks.  */
bool zzan_install_guard (uintptr_t start, size_t size);

/* Undo that, so that they read as zeros.  Return true if the kernel could.  */
bool zzan_remove_guard (uintptr_t start, size_t size);

/* Give SIZE bytes at START the PROTECTION of mprotect, and return true if
   the kernel could.  */
bool zzan_protect (uintptr_t start, size_t size, int protection);

/* Make SIZE bytes at START inaccessible by any means, and return true if
   the kernel could.  */
bool zzan_seal (uintptr_t start, size_t size);

/* Likewise for pages that rewinding would have to restore.  */
bool zzan_seal_for_run (uintptr_t start, size_t size);

/* Return true if some mapping has ADDRESS, with whatever protection.  */
bool zzan_mapped_p (uintptr_t address);

/* Ask for huge pages behind SIZE bytes at START, which otherwise get none.  */
void zzan_prefer_huge (uintptr_t start, size_t size);

/* Return the soft limit on RESOURCE.  */
size_t zzan_soft_limit (int resource);

/* Return the limit on the process's address space, or SIZE_MAX.  */
size_t zzan_address_space_limit (void);

/* Return true if there is a limit on locked memory.  */
bool zzan_locking_limited_p (void);

#endif /* ZZAN_BASE_PAGES_H */
