/* Give a twin the real process's mappings, but none that they share.

   A twin has none of its descriptors.  It opens a large file that has been at rest
   by its name, and gets the contents of any other through the log.  If others then
   change the file, or the shared memory, the twin strays.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/mappings.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/pages.h"
#include "base/proc.h"
#include "process/print.h"
#include "twins/board.h"
#include "twins/keeper.h"

/* Larger shared mappings are not copied, and a twin that writes to one dies.  */
#define LARGEST_COPY (64 * MIB)

/* What makes a file large, and how many seconds without a change put it at rest.  */
#define LARGE_FILE (16 * KIB)
#define REST 600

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

/* How the log names a file, in a piece for the address 0.  */

struct file_name
{
  dev_t device;
  ino_t inode;
  time_t changed;
  char path[256];
};

static bool
same_file_p (const struct file_name *name, const struct stat *status)
{
  return (name->device == status->st_dev && name->inode == status->st_ino
	  && name->changed == status->st_ctime);
}

/* Set *NAME to that of FILE, which has STATUS, and return true if a twin should
   use it.  */

static bool
name_file (int file, const struct stat *status, struct file_name *name)
{
  if ((size_t) status->st_size < LARGE_FILE
      || zzan_milliseconds (CLOCK_REALTIME) / 1000 - status->st_ctime < REST)
    return false;
  char link[32];
  struct stat named = { 0 };
  *name = (struct file_name) { status->st_dev, status->st_ino, status->st_ctime, "" };
  zzan_snprintf (link, sizeof link, "/proc/self/fd/%d", file);
  zzan_syscall (SYS_readlinkat, AT_FDCWD, link, name->path, sizeof name->path - 1);
  zzan_syscall (SYS_newfstatat, AT_FDCWD, name->path, &named);
  return (same_file_p (name, &named)
	  && zzan_syscall (SYS_faccessat, AT_FDCWD, name->path, R_OK) == 0);
}

/* Add to *EVENT what a twin needs of FILE, of which SIZE bytes from OFFSET are
   mapped at ADDRESS.  If they are SHARED with it, a write would change it.  */

static void
log_file (struct zzan_event **event, uintptr_t address, size_t size, int file,
	  off_t offset, bool shared)
{
  struct stat status = { 0 };
  if (zzan_syscall (SYS_fstat, file, &status) < 0 || status.st_size <= offset)
    return;

  struct file_name name;
  bool named = !shared && name_file (file, &status, &name);
  size = min_size (align_up (size, ZZAN_KERNEL_PAGE), status.st_size - offset);
  void *bytes = zzan_add_piece (event, named ? 0 : address, named ? sizeof name : size);
  if (bytes && named)
    *(struct file_name *) bytes = name;
  else if (bytes)
    zzan_syscall (SYS_pread64, file, bytes, size, offset);
}

void
zzan_log_mapping (struct zzan_event **event, const struct zzan_syscall *call,
		  uintptr_t address)
{
  const long *arguments = call->arguments;
  if (call->number == SYS_mmap && !(arguments[3] & MAP_ANONYMOUS))
    log_file (event, address, arguments[1], arguments[4], arguments[5],
	      arguments[3] & MAP_SHARED && arguments[2] & PROT_WRITE);
  else if (call->number == SYS_shmat && *event)
    {
      struct shmid_ds segment = { .shm_segsz = 0 };
      zzan_syscall (SYS_shmctl, arguments[0], IPC_STAT, &segment);
      (*event)->mapped = segment.shm_segsz;
    }
}

/* Make the system call with the trailing arguments, so that a checker's rewinding
   can undo it.  */
#define CHANGE(number, ...) \
  zzan_offer_call (&(struct zzan_syscall) { number, { __VA_ARGS__ } })

/* Repeat the mapping of a file with ARGUMENTS, which EVENT is about, and return the
   result.  */

static long
map_file (const long *arguments, const struct zzan_event *event)
{
  const struct file_name *name = zzan_event_note (event);
  long got = -ENOENT;
  if (name)
    {
      struct stat status = { 0 };
      int file = zzan_syscall (SYS_openat, AT_FDCWD, name->path, O_RDONLY | O_NONBLOCK);
      zzan_syscall (SYS_fstat, file, &status);
      if (same_file_p (name, &status))
	got = CHANGE (SYS_mmap, event->result, arguments[1], arguments[2] & ~PROT_EXEC,
		      MAP_PRIVATE | MAP_NORESERVE | MAP_FIXED, file, arguments[5]);
      zzan_syscall (SYS_close, file);
    }
  else
    got = CHANGE (SYS_mmap, event->result, arguments[1], READ_WRITE,
		  FRESH | MAP_FIXED, -1);

  if (got == event->result && !name)
    zzan_apply_event (event);
  if (got == event->result && (!name || arguments[2] & PROT_EXEC))
    CHANGE (SYS_mprotect, got, arguments[1], arguments[2]);
  return got;
}

void
zzan_replay_mapping (const struct zzan_syscall *call,
		     const struct zzan_event *event)
{
  const long *arguments = call->arguments;
  long address = event->result, got;
  if (call->number == SYS_mremap)
    got = CHANGE (SYS_mremap, arguments[0], arguments[1], arguments[2],
		  address == arguments[0] ? 0 : arguments[3] | MREMAP_FIXED, address);
  else if (call->number == SYS_shmat)
    got = CHANGE (SYS_mmap, address, event->mapped, READ_WRITE, FRESH | MAP_FIXED, -1);
  else if (arguments[3] & MAP_ANONYMOUS)
    got = CHANGE (SYS_mmap, address, arguments[1], arguments[2], FRESH | MAP_FIXED, -1);
  else
    got = map_file (arguments, event);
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
