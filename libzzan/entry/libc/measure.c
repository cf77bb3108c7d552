/* Measure strings, and check them on the way.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/libc/measure.h"

#include <limits.h>
#include <string.h>
#include <wchar.h>

#include "base/token.h"
#include "entry/call-errors.h"
#include "process/options.h"
#include "process/start.h"
#include "verdict/verdict.h"

/* A read that began at START has come to the SIZE bytes at OFFSET.  If one
   of them is bad, report the read as far as that and return true.  */

static COMMON __attribute__ ((noinline)) bool
strayed_p (const void *start, size_t offset, size_t size)
{
  struct zzan_fault fault;
  if (!zzan_started
      || !zzan_judge ((uintptr_t) start + offset, size, ZZAN_READ,
		      zzan_word_precision, &fault))
    return false;
  zzan_report_call_access (&fault, fault.address - (uintptr_t) start + 1,
			   ZZAN_READ);
  return true;
}

/* Likewise for the bytes from OFFSET to END, and any padding before them.  */

static inline bool
strayed_by_p (const void *start, size_t offset, size_t end)
{
  offset -= min_size (offset, REZZAN_WORD);
  return strayed_p (start, offset, end - offset);
}

/* This looks for the nonce and not for TAG, of which a string may be full.  A
   search that enters padding goes on into a token, or else ends there.  */

COMMON size_t
zzan_search_from (const void *start, size_t done, size_t limit, int a, int b)
{
  if (done >= limit)
    return limit;
  bool reported = false;
  size_t found = limit;
  while (done < limit)
    {
      uintptr_t address = (uintptr_t) start + done;
      unsigned skip = address % VECTOR;
      zzan_vector vector = *(const zzan_vector *) (address - skip);
      unsigned stops = zzan_lanes_either (vector, a, b) >> skip;
      unsigned tokens = zzan_token_lanes (vector, zzan_key);
      if (UNLIKELY (tokens) && !reported)
	{
	  size_t size = stops ? __builtin_ctz (stops) + 1u : VECTOR - skip;
	  size = min_size (size, limit - done);
	  if ((tokens >> skip) % (1u << size))
	    reported = strayed_by_p (start, done, done + size);
	}
      if (stops)
	{
	  found = min_size (done + __builtin_ctz (stops), limit);
	  break;
	}
      done += VECTOR - skip;
      address += VECTOR - skip;
      if (address % ZZAN_TEXT_BLOCK == 0 && done >= ZZAN_TEXT_BLOCK
	  && done < limit)
	done += zzan_skip_text (address, (limit - done) / ZZAN_TEXT_BLOCK,
				a, b);
    }

  size_t end = with_stop (found, limit);
  uintptr_t last = (uintptr_t) start + end - 1;
  if (zzan_probe (last) == ZZAN_TAGGED && !zzan_plainly_good_p (last)
      && !reported)
    strayed_by_p (start, end - 1, end);
  return found;
}

size_t
zzan_use_and_search (const void *start, size_t limit, int a, int b)
{
  IF_USES (zzan_use_until (start, limit, CHAR, a, b));
  return zzan_search_from (start, 0, limit, a, b);
}

COMMON size_t
zzan_measure (const char *string, size_t limit)
{
  return search (string, limit, 0, 0);
}

size_t
zzan_search_wide (const wchar_t *start, size_t limit, wchar_t a, wchar_t b)
{
  size_t length = 0, checked = 0;
  bool reported = false;
  IF_USES (zzan_use_until (start, limit, WCHAR, a, b));
  for (; length < limit && start[length] != a && start[length] != b; length++)
    /* Judge what was read before going on to another page.  */
    if (UNLIKELY ((uintptr_t) (start + length + 1) % ZZAN_SAFE_READ < WCHAR)
	&& !reported)
      {
	reported = strayed_p (start, checked * WCHAR,
			      (length + 1 - checked) * WCHAR);
	checked = length + 1;
      }
  if (!reported)
    check_read (start + checked, (with_stop (length, limit) - checked) * WCHAR);
  return length;
}

COMMON size_t
zzan_check_string (const char *string)
{
  return string ? measure (string, UNLIMITED, CHAR) : 0;
}

size_t
zzan_check_wide_string (const wchar_t *string)
{
  return string ? measure (string, UNLIMITED, WCHAR) : 0;
}

void
zzan_check_string_gently (const char *string)
{
  if (!string)
    return;
  use_path (string);
  for (size_t done = 0; zzan_check_readable (string + done, 1);)
    {
      size_t end = (done + ZZAN_SAFE_READ
		    - (uintptr_t) (string + done) % ZZAN_SAFE_READ);
      if (zzan_search_from (string, done, end, 0, 0) < end)
	break;
      done = end;
    }
}

void
zzan_check_strings (char *const *strings)
{
  if (strings)
    for (; zzan_check_readable (strings, sizeof *strings) && *strings;
	 strings++)
      zzan_check_string_gently (*strings);
}

size_t
zzan_string_size (const void *string, size_t unit)
{
  return unit * (1 + (unit == WCHAR ? REAL (wcslen) (string)
		      : REAL (strlen) (string)));
}

COMMON void
zzan_check_path (const char *path, bool failed)
{
  /* These errors can come before the kernel has read the path.  */
  if (failed && (errno == EFAULT || errno == EINVAL || errno == ENOSYS))
    zzan_check_gently (path, 1, ZZAN_READ);
  /* Others can come first too, such as one about the call's other path.  */
  else if (path && (!failed || zzan_check_readable (path, 1)))
    zzan_search_from (path, 0, PATH_MAX, 0, 0);
}

size_t
zzan_span_without (const char *string, const char *reject)
{
  check_strictly (string, UNLIMITED);
  size_t count = measure (reject, UNLIMITED, CHAR);
  if (count <= 1)
    return search (string, UNLIMITED, *reject, 0);

  bool stop[UCHAR_MAX + 1] = { [0] = true };
  for (size_t i = 0; i < count; i++)
    stop[(unsigned char) reject[i]] = true;
  const unsigned char *text = (const unsigned char *) string;
  size_t length = 0, checked = 0;
  IF_USES (zzan_use_until_any (string, stop));
  for (; !stop[text[length]]; length++)
    if (UNLIKELY (text[length] == REZZAN_TAG)
	&& ~(uintptr_t) (text + length) % (REZZAN_WORD / 2) == 0
	&& !zzan_plainly_good_p ((uintptr_t) (text + length)))
      {
	if (strayed_p (text, checked, length + 1 - checked))
	  return length + REAL (strcspn) (string + length, reject);
	checked = length + 1;
      }
  check_read (text + checked, length + 1 - checked);
  return length;
}
