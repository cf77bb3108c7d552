/* The program hears of its errors, and says where their reports go.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-D_GNU_SOURCE" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0" } */
/* { dg-run "death" -status 3 -output "ON ERROR.*ERROR: ReZZanSanitizer: heap-buffer-overflow.*OWN SUMMARY: ReZZanSanitizer: heap-buffer-overflow.*DEATH\n" -not "DEATH.*DEATH|\nSUMMARY" } */
/* { dg-run "death" -env "ASAN_OPTIONS=exitcode=9" -status 9 -output DEATH } */
/* { dg-run "death" -env "ASAN_OPTIONS=halt_on_error=0" -not DEATH } */
/* { dg-run "death" -env "ASAN_OPTIONS=print_summary=0" -status 3 -not SUMMARY } */
/* { dg-run "unread" -status 3 -output DEATH -not "ERROR:" } */
/* { dg-run "wild" -status 3 -output "SEGV.*WILD DEATH" } */
/* { dg-run "nested" -status 3 -output "ABORTING.*a nested heap-buffer-overflow" } */
/* { dg-run "text" -env "ASAN_OPTIONS=halt_on_error=0" -output "TEXT.*TEXT" } */
/* { dg-run "logs" -env "ASAN_OPTIONS=halt_on_error=0:log_exe_name=1:log_suffix=.txt" -not "ERROR:" } */
/* { dg-run "claim" -status 3 -output "unknown-crash.*WRITE of size 3 .*inside of 13-byte" } */
/* { dg-run "claim_freed" -status 3 -output "heap-use-after-free.*READ of size 2 " } */

#include <errno.h>
#include <fcntl.h>
#include <sanitizer/asan_interface.h>
#include "support/scenario.h"

static char *block;

const char *
__asan_default_options (void)
{
  return "exitcode=3";
}

void
__asan_on_error (void)
{
  assert (__asan_report_present ());
  fputs ("ON ERROR\n", stderr);
}

void
__sanitizer_report_error_summary (const char *summary)
{
  fprintf (stderr, "OWN %s\n", summary);
}

SCENARIO (overflow)
{
  *(volatile short *) (block + 14) = 1;
}

static void
check_overflow (void)
{
  assert (!strcmp (__asan_get_report_description (), "heap-buffer-overflow"));
  assert (__asan_get_report_address () == block + 14);
  assert (__asan_get_report_access_type () == 1);
  assert (__asan_get_report_access_size () == 2);
  assert (__asan_get_report_sp () && !__sanitizer_acquire_crash_state ());
  char name[64];
  __sanitizer_symbolize_pc ((char *) __asan_get_report_pc () + 1, "%m", name,
			    sizeof name);
  assert (strcmp (name, "<null>"));
  assert (write (STDOUT_FILENO, "DEATH\n", 6) == 6);
}

SCENARIO (death)
{
  assert (!__asan_report_present () && !*__asan_get_report_description ());
  __sanitizer_set_death_callback (check_overflow);
  overflow ();
}

/* A fuzzer sends the report to /dev/null.  */

SCENARIO (unread)
{
  dup2 (open ("/dev/null", O_WRONLY), STDERR_FILENO);
  death ();
}

static void
check_wild (void)
{
  assert (!strcmp (__asan_get_report_description (), "SEGV"));
  assert (__asan_get_report_address () == (void *) 16);
  fputs ("WILD DEATH\n", stderr);
}

SCENARIO (wild)
{
  __asan_set_death_callback (check_wild);
  *(volatile char *) hide ((void *) 16) = 1;
}

SCENARIO (nested)
{
  __sanitizer_set_death_callback (overflow);
  overflow ();
}

static void
check_text (const char *text)
{
  const char *error = strstr (text, "ERROR: ");
  assert (error && !strstr (error + 1, "ERROR: "));
  assert (strstr (text, "13-byte region"));
  fputs ("TEXT\n", stderr);
}

SCENARIO (text)
{
  __asan_set_error_report_callback (check_text);
  overflow ();
  (void) *(volatile char *) (block + 16);
}

/* Assert that FILE starts with a report.  */

static void
check_log (int file)
{
  char text[200] = "", start[100];
  snprintf (start, sizeof start, "==%s==%d==ERROR: ",
	    program_invocation_short_name, getpid ());
  assert (read (file, text, sizeof text - 1) > 0);
  assert (strstr (text, start) == text);
}

SCENARIO (logs)
{
  char name[100];
  snprintf (name, sizeof name, "log.%s.%d.txt", program_invocation_short_name,
	    getpid ());
  assert (!__sanitizer_get_report_path ());
  __sanitizer_set_report_path ("log");
  assert (!strcmp (__sanitizer_get_report_path (), name));
  overflow ();
  check_log (open (name, O_RDONLY));

  int ends[2];
  assert (pipe (ends) == 0);
  __sanitizer_set_report_fd ((void *) (long) ends[1]);
  (void) *(volatile char *) (block + 16);
  check_log (ends[0]);
  assert (__sanitizer_acquire_crash_state ());
  assert (!__sanitizer_acquire_crash_state ());
}

SCENARIO (claim)
{
  __asan_report_error (NULL, NULL, NULL, block, 1, 3);
}

SCENARIO (claim_freed)
{
  free (hide (block));
  __asan_report_error (NULL, NULL, NULL, block, 0, 2);
}

int
main (int argc, char **argv)
{
  block = hide (malloc (13));
  TRY (death);
  TRY (unread);
  TRY (wild);
  TRY (nested);
  TRY (text);
  TRY (logs);
  TRY (claim);
  TRY (claim_freed);
  return 0;
}
