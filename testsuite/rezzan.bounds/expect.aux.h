/* Let one run hold many errors, and say of each what report it must get.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_REZZAN_BOUNDS_EXPECT_AUX_H
#define REZZAN_REZZAN_BOUNDS_EXPECT_AUX_H

#include <stdlib.h>
#include <string.h>
#include <sanitizer/asan_interface.h>
#include "test.h"

static char first_report[4096];
static int reports, failures;

const char *
__asan_default_options (void)
{
  return "halt_on_error=0:suppress_equal_pcs=0:symbolize=0:malloc_context_size=0";
}

static void
keep_report (const char *text)
{
  if (reports++ == 0)
    snprintf (first_report, sizeof first_report, "%s", text);
}

__attribute__ ((constructor)) static void
catch_reports (void)
{
  __asan_set_error_report_callback (keep_report);
}

/* Fail, for LINE, unless the first report since the last call has the words A and
   B; or if A is null, unless there was none.  */

__attribute__ ((noipa)) static void
expect (int line, const char *a, const char *b)
{
  if (a ? !reports || !strstr (first_report, a) || !strstr (first_report, b) : reports)
    {
      printf ("line %d: %s report\n", line, !reports ? "no" : a ? "wrong" : "false");
      failures++;
    }
  reports = 0;
}

/* Return N, in a way that the optimizers cannot see through.  */

__attribute__ ((noipa, unused)) static long
input (long n)
{
  return n;
}

/* The trailing statement gets no report; one of ERROR that has WORDS; and one for
   leaving the member NAME.  */
#define PASSES(...) REPORTS (NULL, NULL, __VA_ARGS__)
#define REPORTS(error, words, ...)	\
  do					\
    {					\
      expect (__LINE__, NULL, NULL);	\
      __VA_ARGS__;			\
      expect (__LINE__, error, words);	\
    }					\
  while (0)
#define LEAVES(name, ...) \
  REPORTS ("intra-object-overflow", "member '" name "'", __VA_ARGS__)

/* With `n' as GOOD the statement passes, and as BAD it leaves the member NAME.  */
#define LIMIT(name, good, bad, ...)			\
  for (int wrong = 0; wrong < 2; wrong++)		\
    {							\
      long n = input (wrong ? (bad) : (good));		\
      REPORTS (wrong ? "intra-object-overflow" : NULL,	\
	       "member '" name "'", __VA_ARGS__);	\
    }

/* Where results go, so that they are computed.  */
UNUSED static volatile long sink;

#endif /* REZZAN_REZZAN_BOUNDS_EXPECT_AUX_H */
