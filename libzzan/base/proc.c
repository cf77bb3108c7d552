/* Read the files in /proc, from any context.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/proc.h"

#include <fcntl.h>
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

/* If LINE, of the maps, holds the start of the range at DATA, set the
   range to its bounds and return true.  */

static bool
match_mapping (const char *line, void *data)
{
  struct zzan_range *wanted = data, mapping;
  mapping.low = zzan_take_number (&line, 16);
  mapping.high = zzan_take_number (&line, 16);
  if (!zzan_in_range_p (&mapping, wanted->low))
    return false;
  *wanted = mapping;
  return true;
}

bool
zzan_find_mapping (uintptr_t address, struct zzan_range *mapping)
{
  mapping->low = address;
  return zzan_find_line ("/proc/thread-self/maps", match_mapping, mapping);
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

size_t
zzan_mapping_limit (void)
{
  size_t limit = USUAL_MAPPING_LIMIT;
  zzan_find_line ("/proc/sys/vm/max_map_count", read_size, &limit);
  return limit;
}
