/* Get pages from the kernel and give them back.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/pages.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include "base/kernel.h"

bool (*zzan_page_interceptor) (struct zzan_syscall *);

ZZAN_UNDIVERTED long
zzan_offer_call (const struct zzan_syscall *call)
{
  struct zzan_syscall copy = *call;
  return (zzan_page_interceptor && zzan_page_interceptor (&copy) ? copy.number
	  : zzan_make_call (call));
}

/* Make system call NUMBER for SIZE bytes at START, with HOW and FLAGS where it
   takes them.  A mapping is of no file.  */

static long
page_call (long number, uintptr_t start, size_t size, int how, int flags)
{
  return zzan_offer_call (&(struct zzan_syscall) { number,
						   { start, size, how, flags, -1 } });
}

/* Give ADVICE about SIZE bytes at START, and return true if it is taken.  */

static bool
advise (uintptr_t start, size_t size, int advice)
{
  return page_call (SYS_madvise, start, size, advice, 0) == 0;
}

/* Many kernels use huge pages unasked, which would make sparse memory resident.
   Keep them from the mapping of SIZE bytes at START.  */

static void
refuse_huge (uintptr_t start, size_t size)
{
  if (size >= ZZAN_HUGE_PAGE)
    advise (start, size, MADV_NOHUGEPAGE);
}

/* Map SIZE bytes of zeros at or near START, with PROTECTION and more FLAGS.
   Return their address, or a negated error.  */

static long
map (uintptr_t start, size_t size, int protection, int flags)
{
  long got = page_call (SYS_mmap, start, size, protection,
			MAP_PRIVATE | MAP_ANONYMOUS | flags);
  if (got >= 0)
    refuse_huge (got, size);
  return got;
}

void *
zzan_map (size_t size)
{
  long got = map (0, size, PROT_READ | PROT_WRITE, MAP_NORESERVE);
  return got < 0 ? NULL : (void *) got;
}

void *
zzan_map_shared (size_t size)
{
  long got = zzan_syscall (SYS_mmap, 0, size, PROT_READ | PROT_WRITE,
			   MAP_SHARED | MAP_ANONYMOUS, -1);
  return got < 0 ? NULL : (void *) got;
}

void *
zzan_map_vast (size_t size)
{
  long got = page_call (SYS_mmap, 0, size, PROT_READ | PROT_WRITE,
			MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE);
  if (got < 0)
    return NULL;
  advise (got, size, MADV_DONTDUMP);
  return (void *) got;
}

void *
zzan_map_first (void **slot, size_t size)
{
  void *fresh = zzan_map (size), *other = NULL;
  if (!fresh
      || __atomic_compare_exchange_n (slot, &other, fresh, false,
				      __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    return fresh;
  zzan_unmap ((uintptr_t) fresh, size);
  return other;
}

/* As map, but at START or not at all.  */

static enum zzan_mapped
map_at (uintptr_t start, size_t size, int protection, int flags)
{
  long got = map (start, size, protection, MAP_FIXED_NOREPLACE | flags);
  if (got < 0)
    return got == -EEXIST ? ZZAN_ADDRESS_TAKEN : ZZAN_NO_MEMORY;
  if ((uintptr_t) got == start)
    return ZZAN_MAPPED;

  /* Emulators take the address as a mere hint.  */
  zzan_unmap (got, size);
  return ZZAN_ADDRESS_TAKEN;
}

enum zzan_mapped
zzan_map_at (uintptr_t start, size_t size, bool populate)
{
  /* Without MAP_NORESERVE the kernel refuses what it would refuse glibc.  */
  return map_at (start, size, PROT_READ | PROT_WRITE,
		 populate ? MAP_POPULATE : 0);
}

bool
zzan_reserve_at (uintptr_t start, size_t size)
{
  return map_at (start, size, PROT_NONE, 0) == ZZAN_MAPPED;
}

size_t
zzan_soft_limit (int resource)
{
  struct rlimit limit = { RLIM_INFINITY, RLIM_INFINITY };
  zzan_syscall (SYS_getrlimit, resource, &limit);
  return limit.rlim_cur;
}

void
zzan_move_to_file (uintptr_t start, size_t size)
{
  /* To write past this limit would raise a signal.  */
  if (size > zzan_soft_limit (RLIMIT_FSIZE))
    return;
  long file = zzan_syscall (SYS_memfd_create, "rezzan", MFD_CLOEXEC);
  if (file < 0)
    return;
  if (zzan_syscall (SYS_write, file, start, size) == (long) size)
    zzan_syscall (SYS_mmap, start, size, PROT_READ | PROT_WRITE,
		  MAP_PRIVATE | MAP_FIXED, file);
  zzan_syscall (SYS_close, file);
}

uintptr_t
zzan_move_away (uintptr_t start, size_t size)
{
  /* Join any parts that zzan_prefer_huge made.  */
  refuse_huge (start, size);
  long got = zzan_syscall (SYS_mremap, start, size, size,
			   MREMAP_MAYMOVE | MREMAP_DONTUNMAP, 0);
  if (got < 0)
    return 0;

  /* Undo what the program may have left for `munmap' to undo.  */
  zzan_syscall (SYS_munlock, got, size);
  advise (got, size, MADV_DOFORK);
  advise (got, size, MADV_KEEPONFORK);
  if (zzan_protect (got, size, PROT_READ | PROT_WRITE))
    return got;
  zzan_unmap (got, size);
  return 0;
}

bool
zzan_move_over (uintptr_t old, size_t old_size, uintptr_t start, size_t size)
{
  /* A failure may come after the kernel has cut OLD, and then another thread
     could have mapped what it cut off.  */
  if (old_size > size)
    zzan_unmap (old + size, old_size - size);
  old_size = min_size (old_size, size);
  if (zzan_syscall (SYS_mremap, old, old_size, size,
		    MREMAP_MAYMOVE | MREMAP_FIXED, start) >= 0)
    {
      refuse_huge (start, size);
      return true;
    }

  /* It may come after the kernel has unmapped START, too.  */
  zzan_unmap (old, old_size);
  zzan_map_at (start, size, false);
  return false;
}

size_t
zzan_resident_bytes (uintptr_t start, size_t size)
{
  uint8_t states[512];
  size_t done = 0;
  while (done < size)
    {
      size_t part = min_size (size - done, sizeof states * ZZAN_KERNEL_PAGE);
      if (zzan_syscall (SYS_mincore, start + done, part, states) != 0)
	break;
      for (size_t i = 0; i < part / ZZAN_KERNEL_PAGE; i++)
	if (!(states[i] & 1))
	  return done + i * ZZAN_KERNEL_PAGE;
      done += part;
    }
  return done;
}

bool
zzan_unmap (uintptr_t start, size_t size)
{
  if (page_call (SYS_munmap, start, size, 0, 0) == 0)
    return true;
  zzan_discard (start, size);
  return false;
}

void
zzan_discard (uintptr_t start, size_t size)
{
  advise (start, size, MADV_DONTNEED);
}

bool
zzan_install_guard (uintptr_t start, size_t size)
{
  return advise (start, size, MADV_GUARD_INSTALL);
}

bool
zzan_remove_guard (uintptr_t start, size_t size)
{
  return advise (start, size, MADV_GUARD_REMOVE);
}

bool
zzan_protect (uintptr_t start, size_t size, int protection)
{
  return page_call (SYS_mprotect, start, size, protection, 0) == 0;
}

bool
zzan_seal (uintptr_t start, size_t size)
{
  /* A guard region is the cheaper, as it splits no mapping.  To remember
     that the kernel has none would cost a fork child a page fault, which is
     more than asking again.  */
  return (zzan_install_guard (start, size)
	  || zzan_protect (start, size, PROT_NONE));
}

bool
zzan_seal_for_run (uintptr_t start, size_t size)
{
  /* A guard region loses its pages, which each run would fault in again.  */
  return (zzan_page_interceptor ? zzan_protect (start, size, PROT_NONE)
	  : zzan_seal (start, size));
}

ZZAN_UNDIVERTED bool
zzan_mapped_p (uintptr_t address)
{
  /* With this flag the call only looks for the mapping.  */
  return zzan_syscall (SYS_msync, align_down (address, ZZAN_KERNEL_PAGE),
		       ZZAN_KERNEL_PAGE, MS_ASYNC) == 0;
}

void
zzan_prefer_huge (uintptr_t start, size_t size)
{
  advise (start, size, MADV_HUGEPAGE);
}

size_t
zzan_address_space_limit (void)
{
  return min_size (zzan_soft_limit (RLIMIT_AS), zzan_soft_limit (RLIMIT_DATA));
}

bool
zzan_locking_limited_p (void)
{
  return zzan_soft_limit (RLIMIT_MEMLOCK) != RLIM_INFINITY;
}
