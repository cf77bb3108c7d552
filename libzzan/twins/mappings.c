/* Give a twin the real process's mappings, but none that they share.

   A twin has no descriptors, so it gets a mapped file's contents through the
   log.  If others then change the file, or the shared memory, the twin strays.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/mappings.h"

#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/stat.h>

#include "base/proc.h"
#include "twins/board.h"
#include "twins/keeper.h"

/* Larger shared mappings are not copied, and a twin that writes to one dies.  */
#define LARGEST_COPY (64 * MIB)

#define READ_WRITE (PROT_READ | PROT_WRITE)
#define FRESH (MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE)

/* Copy to TO the pages of the SIZE bytes at FROM that are in memory.  To read the
   others would take time, or fault past the end of a file.  */

static void
copy_resident (uintptr_t to, uintptr_t from, size_t size)
{
  uint8_t resident[256];
  for (size_t done = 0; done < size; done += ZZAN_KERNEL_PAGE)
    {
      size_t index = done / ZZAN_KERNEL_PAGE % sizeof resident;
      if (index == 0
	  && zzan_syscall (SYS_mincore, from + done,
			   min_size (size - done, sizeof resident * ZZAN_KERNEL_PAGE),
			   resident) < 0)
	return;
      if (resident[index] & 1)
	zzan_copy_upwards ((void *) (to + done), (const void *) (from + done),
			   ZZAN_KERNEL_PAGE);
    }
}

/* Put a private copy in the place of MAPPING, and return true if that works.  */

static bool
replace_by_copy (const struct zzan_mapping *mapping)
{
  uintptr_t start = mapping->range.low;
  size_t size = mapping->range.high - start;
  long copy = zzan_syscall (SYS_mmap, 0, size, READ_WRITE, FRESH, -1);
  if (copy < 0)
    return false;
  if (mapping->protection & PROT_READ)
    copy_resident (copy, start, size);
  return (zzan_syscall (SYS_mprotect, copy, size, mapping->protection) == 0
	  && zzan_syscall (SYS_mremap, copy, size, size,
			   MREMAP_MAYMOVE | MREMAP_FIXED, start) == (long) start);
}

/* Unshare MAPPING, under a debugger if *DATA; and return true if that fails.  */

static bool
unshare_mapping (const struct zzan_mapping *mapping, void *data)
{
  uintptr_t start = mapping->range.low;
  size_t size = mapping->range.high - start;
  if (*(const bool *) data && mapping->inode && !mapping->shared
      && mapping->protection == (PROT_READ | PROT_EXEC))
    zzan_syscall (SYS_madvise, start, size, MADV_DONTNEED);

  if (!mapping->shared || start == (uintptr_t) ZZAN_BOARD)
    return false;
  if (mapping->protection & PROT_WRITE && size <= LARGEST_COPY)
    return !replace_by_copy (mapping);

  /* It stays shared, so the twin must not replay a call that makes it writable.  */
  zzan_state.sees_shared_memory = true;
  return zzan_syscall (SYS_mprotect, start, size,
		       mapping->protection & ~PROT_WRITE) < 0;
}

bool
zzan_unshare_memory (bool debugger)
{
  /* A list that cannot be read has no failures either.  */
  return (zzan_find_mapping ((uintptr_t) ZZAN_BOARD, &(struct zzan_range) { 0, 0 })
	  && !zzan_visit_mappings (unshare_mapping, &debugger));
}

/* Add to *EVENT the contents of the SIZE bytes at ADDRESS, which are mapped from
   OFFSET in FILE.  */

static void
log_file (struct zzan_event **event, uintptr_t address, size_t size, int file,
	  off_t offset)
{
  struct stat status = { 0 };
  if (zzan_syscall (SYS_fstat, file, &status) < 0 || status.st_size <= offset)
    return;
  size = min_size (align_up (size, ZZAN_KERNEL_PAGE), status.st_size - offset);
  void *bytes = zzan_add_piece (event, address, size);
  if (bytes)
    zzan_syscall (SYS_pread64, file, bytes, size, offset);
}

void
zzan_log_mapping (struct zzan_event **event, const struct zzan_syscall *call,
		  uintptr_t address)
{
  const long *arguments = call->arguments;
  if (call->number == SYS_mmap && !(arguments[3] & MAP_ANONYMOUS))
    log_file (event, address, arguments[1], arguments[4], arguments[5]);
  else if (call->number == SYS_shmat && *event)
    {
      struct shmid_ds segment = { .shm_segsz = 0 };
      zzan_syscall (SYS_shmctl, arguments[0], IPC_STAT, &segment);
      (*event)->mapped = segment.shm_segsz;
    }
}

void
zzan_replay_mapping (const struct zzan_syscall *call,
		     const struct zzan_event *event)
{
  const long *arguments = call->arguments;
  long address = event->result, got;
  if (call->number == SYS_mremap)
    got = zzan_syscall (SYS_mremap, arguments[0], arguments[1], arguments[2],
			(address == arguments[0] ? 0
			 : arguments[3] | MREMAP_FIXED), address);
  else if (call->number == SYS_shmat)
    got = zzan_syscall (SYS_mmap, address, event->mapped, READ_WRITE,
			FRESH | MAP_FIXED, -1);
  else
    {
      bool empty = arguments[3] & MAP_ANONYMOUS;
      got = zzan_syscall (SYS_mmap, address, arguments[1],
			  empty ? arguments[2] : READ_WRITE, FRESH | MAP_FIXED, -1);
      if (!empty && got == address)
	{
	  zzan_apply_event (event);
	  zzan_syscall (SYS_mprotect, address, arguments[1], arguments[2]);
	}
    }
  if (got != address)
    zzan_end_twin (ZZAN_STRAYED);
}

/* Return true if MAPPING is shared, and overlaps the range at DATA.  */

static bool
shared_within_p (const struct zzan_mapping *mapping, void *data)
{
  struct zzan_range both = zzan_intersection (mapping->range,
					      *(const struct zzan_range *) data);
  return mapping->shared && both.low < both.high;
}

bool
zzan_touches_shared_p (const struct zzan_syscall *call)
{
  struct zzan_range range = { call->arguments[0],
			      call->arguments[0] + call->arguments[1] };
  return (zzan_state.sees_shared_memory
	  && (call->number == SYS_mprotect || call->number == SYS_madvise)
	  && zzan_visit_mappings (shared_within_p, &range));
}
