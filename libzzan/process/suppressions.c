/* Read suppressions, and match them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/suppressions.h"

#include <errno.h>
#include <limits.h>
#include "base/pages.h"
#include "base/slice.h"
#include "base/text.h"
#include "process/files.h"
#include "process/modules.h"
#include "process/print.h"

static const char kind_names[ZZAN_SUPPRESSION_KINDS][20] = {
  [ZZAN_SUPPRESS_NAME] = "interceptor_name",
  [ZZAN_SUPPRESS_VIA_FUNCTION] = "interceptor_via_fun",
  [ZZAN_SUPPRESS_VIA_LIBRARY] = "interceptor_via_lib",
  [ZZAN_SUPPRESS_ODR] = "odr_violation",
  [ZZAN_SUPPRESS_LEAK] = "leak"
};

static struct
{
  struct zzan_suppression *first, *last;
} lists[ZZAN_SUPPRESSION_KINDS];

/* Return SIZE bytes that last for ever, or null.  */

static void *
allocate (size_t size)
{
  static char *next;
  static size_t room;
  size = align_up (size, sizeof (void *));
  if (size > room)
    {
      size_t fresh = max_size (size, 64 * KIB);
      char *pages = zzan_map (fresh);
      if (!pages)
	return NULL;
      next = pages, room = fresh;
    }
  next += size, room -= size;
  return next - size;
}

/* Add the suppression on LINE.  Return what is wrong with it, or null.  */

static const char *
add_line (struct zzan_slice line)
{
  const char *end = line.start + line.length;
  const char *colon = zzan_find_byte (line.start, end, ':');
  if (colon == end)
    return "expected KIND:PATTERN";

  size_t kind = 0;
  while (!zzan_spells_p (zzan_trim (line.start, colon), kind_names[kind]))
    if (++kind == ZZAN_SUPPRESSION_KINDS)
      return ("expected interceptor_name, interceptor_via_fun,"
	      " interceptor_via_lib, odr_violation or leak");

  struct zzan_slice pattern = zzan_trim (colon + 1, end);
  if (!pattern.length)
    return "the pattern is empty; '*' matches everything";
  struct zzan_suppression *new = allocate (sizeof *new + pattern.length + 1);
  if (!new)
    return "out of memory";
  char *copy = (char *) (new + 1);
  for (size_t i = 0; i < pattern.length; i++)
    copy[i] = pattern.start[i];
  new->pattern = copy;

  __atomic_store_n (lists[kind].last ? &lists[kind].last->next
		    : &lists[kind].first, new, __ATOMIC_RELEASE);
  lists[kind].last = new;
  return NULL;
}

void
zzan_add_suppressions (const char *text, const char *origin)
{
  if (!text)
    return;
  const char *end = text + zzan_text_length (text);
  text = zzan_skip_bom (text);
  for (size_t number = 1; text < end; number++)
    {
      const char *stop = text;
      while (*stop && *stop != '\n' && *stop != '\r')
	stop++;
      struct zzan_slice line = zzan_trim (text, stop);
      const char *fault
	= line.length && *line.start != '#' ? add_line (line) : NULL;
      if (fault)
	zzan_print_line (ZZAN_PLAIN, "ReZZan: %s:%zu: ignoring '%.*s': %s",
			 origin, number, ZZAN_QUOTE (line), fault);
      text = zzan_after (stop, "\r\n") ? : stop + 1;
    }
}

void
zzan_read_suppressions (const char *path)
{
  int error;
  char *text = zzan_read_text (path, &error);
  if (!text && error == ENOENT && *path != '/')
    {
      const char *program = zzan_executable_name ();
      int length = zzan_base_name (program) - program;
      char beside[PATH_MAX + 1];
      zzan_snprintf (beside, sizeof beside, "%.*s%s", length, program, path);
      text = zzan_read_text (beside, &error);
    }
  if (!text)
    {
      zzan_print_line (ZZAN_PLAIN, "ReZZan: failed to read suppressions file"
		       " '%s': %s", path, zzan_file_error (error));
      return;
    }
  zzan_add_suppressions (text, path);
  zzan_free_text (text);
}

struct zzan_suppression *
zzan_suppressions (enum zzan_suppression_kind kind)
{
  return __atomic_load_n (&lists[kind].first, __ATOMIC_ACQUIRE);
}

/* Only the last star ever needs another try, so the time is at most the
   product of the lengths.  */

bool
zzan_pattern_matches_p (const char *pattern, const char *text)
{
  /* Where to go on, with one more character under the star.  */
  const char *star = *pattern == '^' ? NULL : pattern, *retry = text;
  pattern += *pattern == '^';
  for (;;)
    {
      bool at_end = pattern[0] == '$' && !pattern[1];
      if (!*pattern || (at_end && !*text))
	return true;
      if (*pattern == '*')
	star = ++pattern, retry = text;
      else if (!at_end && *pattern == *text)
	pattern++, text++;
      else if (star && *retry)
	pattern = star, text = ++retry;
      else
	return false;
    }
}

struct zzan_suppression *
zzan_match_suppression (enum zzan_suppression_kind kind, const char *text)
{
  struct zzan_suppression *s = text && *text ? zzan_suppressions (kind) : NULL;
  while (s && !zzan_pattern_matches_p (s->pattern, text))
    s = __atomic_load_n (&s->next, __ATOMIC_ACQUIRE);
  return s;
}
