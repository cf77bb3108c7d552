/* Read the files in /proc, from any context.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/proc.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include "base/kernel.h"
#include "base/text.h"

/* The kernel's default for vm.max_map_count.  */
#define USUAL_MAPPING_LIMIT 65530

bool
zzan_find_line (const char *path, bool (*visit) (const char *, void *),
		void *data)
{
  long file = zzan_syscall (SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return false;

  char buffer[1024] = "", line[256];
  size_t length = 0;
  bool found = false;
  for (long got; (!found && (got = zzan_syscall (SYS_read, file, buffer,
						 sizeof buffer)) > 0);)
    for (long i = 0; i < got && !found; i++)
      if (buffer[i] == '\n')
	{
	  line[length] = '\0';
	  length = 0;
	  found = visit (line, data);
	}
      else if (length < sizeof line - 1)
	line[length++] = buffer[i];
  zzan_syscall (SYS_close, file);
  return found;
}

uint64_t
zzan_take_number (const char **text, unsigned base)
{
  const char *p = *text;
  if (p[0] == '0' && p[1] == 'x')
    p += 2, base = 16;

  uint64_t number = 0;
  for (;; p++)
    if (*p >= '0' && *p <= '9')
      number = number * base + (*p - '0');
    else if (base == 16 && *p >= 'a' && *p <= 'f')
      number = number * base + (*p - 'a' + 10);
    else
      break;
  *text = p + (*p != '\0');
  return number;
}

/* A call of zzan_visit_mappings.  */

struct mapping_visitor
{
  bool (*visit) (const struct zzan_mapping *, void *);
  void *data;
};

/* Show the mapping in LINE to the visitor at DATA, and return its answer.  */

static bool
parse_mapping (const char *line, void *data)
{
  const struct mapping_visitor *visitor = data;
  struct zzan_mapping mapping;
  mapping.range.low = zzan_take_number (&line, 16);
  mapping.range.high = zzan_take_number (&line, 16);
  mapping.protection = ((line[0] == 'r' ? PROT_READ : 0)
			| (line[1] == 'w' ? PROT_WRITE : 0)
			| (line[2] == 'x' ? PROT_EXEC : 0));
  mapping.shared = line[3] == 's';

  /* The inode follows the offset and the two numbers of the device.  */
  line += sizeof "rwxp";
  for (int i = 0; i < 3; i++)
    zzan_take_number (&line, 16);
  mapping.inode = zzan_take_number (&line, 10);
  return visitor->visit (&mapping, visitor->data);
}

bool
zzan_visit_mappings (bool (*visit) (const struct zzan_mapping *, void *),
		     void *data)
{
  struct mapping_visitor visitor = { visit, data };
  return zzan_find_line ("/proc/thread-self/maps", parse_mapping, &visitor);
}

/* If MAPPING holds the start of the range at DATA, set the range to its bounds
   and return true.  */

static bool
match_mapping (const struct zzan_mapping *mapping, void *data)
{
  struct zzan_range *wanted = data;
  if (!zzan_in_range_p (&mapping->range, wanted->low))
    return false;
  *wanted = mapping->range;
  return true;
}

bool
zzan_find_mapping (uintptr_t address, struct zzan_range *mapping)
{
  mapping->low = address;
  return zzan_visit_mappings (match_mapping, mapping);
}

/* A call of zzan_visit_readable.  */

struct tour
{
  struct zzan_range range;
  void (*visit) (struct zzan_range, void *);
  void *data;
  bool listed;
};

/* Show MAPPING to the tour at DATA.  Return true if no later one can
   matter.  */

static bool
show_mapping (const struct zzan_mapping *mapping, void *data)
{
  struct tour *tour = data;
  struct zzan_range part = zzan_intersection (mapping->range, tour->range);
  tour->listed = true;
  if (mapping->protection & PROT_READ && part.low < part.high)
    tour->visit (part, tour->data);
  return mapping->range.high >= tour->range.high;
}

bool
zzan_visit_readable (struct zzan_range range,
		     void (*visit) (struct zzan_range, void *), void *data)
{
  struct tour tour = { range, visit, data, false };
  zzan_visit_mappings (show_mapping, &tour);
  return tour.listed;
}

void
zzan_visit_touched (struct zzan_range range,
		    void (*visit) (struct zzan_range, void *), void *data)
{
  long file = zzan_syscall (SYS_openat, AT_FDCWD, "/proc/thread-self/pagemap",
			    O_RDONLY | O_CLOEXEC);
  uint64_t entries[256] = { 0 };
  size_t page = range.low / ZZAN_KERNEL_PAGE;

  /* RANGE starts at the first byte that is neither shown nor passed over.  */
  while (page * ZZAN_KERNEL_PAGE < range.high
	 && (zzan_syscall (SYS_pread64, file, entries, sizeof entries,
			   page * sizeof *entries) == sizeof entries))
    for (size_t i = 0; i < ARRAY_SIZE (entries); i++, page++)
      if (!(entries[i] & (ZZAN_PAGE_PRESENT | ZZAN_PAGE_SWAPPED)))
	{
	  uintptr_t gap = page * ZZAN_KERNEL_PAGE;
	  struct zzan_range part = { range.low, min_size (gap, range.high) };
	  if (part.low < part.high)
	    visit (part, data);
	  range.low = gap + ZZAN_KERNEL_PAGE;
	}
  if (range.low < range.high)
    visit (range, data);
  if (file >= 0)
    zzan_syscall (SYS_close, file);
}

bool
zzan_visit_thread_ids (void (*visit) (int, void *), void *data)
{
  long folder = zzan_syscall (SYS_openat, AT_FDCWD, "/proc/self/task",
			      O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0)
    return false;

  struct dirent64 buffer[4] = { 0 };
  long got;
  while ((got = zzan_syscall (SYS_getdents64, folder, buffer,
			      sizeof buffer)) > 0)
    for (long offset = 0; offset < got;)
      {
	const struct dirent64 *entry = (void *) ((char *) buffer + offset);
	const char *name = entry->d_name;
	if (*name != '.')
	  visit (zzan_take_number (&name, 10), data);
	offset += entry->d_reclen;
      }
  zzan_syscall (SYS_close, folder);
  return got == 0;
}

struct figure
{
  const char *label;
  size_t bytes;
};

/* If LINE has the figure at DATA, read it and return true.  */

static bool
match_figure (const char *line, void *data)
{
  struct figure *figure = data;
  const char *rest = zzan_after (line, figure->label);
  if (!rest)
    return false;
  while (*rest == ' ' || *rest == '\t')
    rest++;
  figure->bytes = zzan_take_number (&rest, 10) * KIB;
  return true;
}

size_t
zzan_memory_figure (const char *label)
{
  struct figure figure = { label, 0 };
  zzan_find_line ("/proc/thread-self/status", match_figure, &figure);
  return figure.bytes;
}

/* Set the size at DATA to the number that LINE has.  */

static bool
read_size (const char *line, void *data)
{
  *(size_t *) data = zzan_take_number (&line, 10);
  return true;
}

bool
zzan_one_thread_p (void)
{
  const nlink_t links_with_one_thread = 3;
  struct stat tasks = { 0 };
  zzan_syscall (SYS_newfstatat, AT_FDCWD, "/proc/self/task", &tasks);
  return tasks.st_nlink <= links_with_one_thread;
}

size_t
zzan_mapping_limit (void)
{
  size_t limit = USUAL_MAPPING_LIMIT;
  zzan_find_line ("/proc/sys/vm/max_map_count", read_size, &limit);
  return limit;
}
