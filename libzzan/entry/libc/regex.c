/* Wrap the functions that match regular expressions.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <regex.h>

#include "entry/libc/measure.h"

WRAP_BEFORE (int, regcomp, (regex_t *regex, const char *pattern, int flags),
	     (regex, pattern, flags), CHECK_OUT (regex),
	     zzan_check_string (pattern))
WRAP_BEFORE (void, regfree, (regex_t *regex), (regex), CHECK_OUT (regex))
WRAP_FILL (size_t, regerror,
	   (int code, const regex_t *regex, char *out, size_t size),
	   (code, regex, out, size), out, size, result)

INTERPOSE (int, regexec, (const regex_t *regex, const char *string,
			  size_t count, regmatch_t *matches, int flags))
{
  CHECK_IN (regex);
  if (flags & REG_STARTEND)
    {
      CHECK_IN (matches);
      if (matches->rm_so < matches->rm_eo)
	check_used (string + matches->rm_so, matches->rm_eo - matches->rm_so);
    }
  else
    zzan_check_string (string);

  size_t size = regex->no_sub ? 0 : bytes (count, sizeof *matches);
  struct zzan_write_limit write_limit = zzan_find_write_limit (matches, size);
  int result = NEXT (regexec) (regex, string, count, matches, flags);
  if (result == 0)
    zzan_check_write_limit (&write_limit, size);
  return result;
}
