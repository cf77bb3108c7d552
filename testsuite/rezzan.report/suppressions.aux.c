/* Errors in calls of the C library, for suppressions.py.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <signal.h>
#include <strings.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include "support/scenario.h"

extern void vendor_shift (char *text, size_t size);

/* A string that has been freed, and one that has no terminator.  */
static char *freed, *unended;
static char room[64];
static volatile size_t sink;

#define CALL(name, call) SCENARIO (name) { sink = (size_t) call; }

#define CALLS(X)							\
  X (use_strlen, strlen (freed))					\
  X (use_strnlen, strnlen (freed, OPAQUE (9)))				\
  X (use_strchr, strchr (freed, OPAQUE ('a')))				\
  X (use_memchr, memchr (freed, 'a', OPAQUE (9)))			\
  X (use_strcmp, strcmp (freed, hide ("a")))				\
  X (use_strncpy, strncpy (hide (room), freed, OPAQUE (9)))		\
  X (use_strndup, strndup (freed, OPAQUE (2)))				\
  X (use_strpbrk, strpbrk (freed, hide ("ab")))				\
  X (use_strcspn, strcspn (freed, hide ("ab")))				\
  X (use_strstr, strstr (freed, hide ("ab")))				\
  X (use_strtok, strtok (freed, hide ("ab")))				\
  X (use_memcpy, memcpy (hide (room), freed, OPAQUE (9)))		\
  X (use_memcmp, memcmp (hide (room), freed, OPAQUE (9)))		\
  X (use_memmem, memmem (freed, OPAQUE (9), "ab", 2))			\
  X (use_snprintf, snprintf (hide (room), 9, "%.3s!", freed))		\
  X (use_stat, stat ("/", hide (freed)))				\
  X (use_send, send_from (freed))					\
  X (use_sigandset, sigandset (hide (freed), hide (freed), hide (freed))) \
  X (load, *(volatile char *) freed)					\
  X (spill, (free (hide (memset (unended, 0, OPAQUE (12)))), 0))	\
  X (print_over, sprintf (unended, "%zu", OPAQUE (123456789)))		\
  X (count_over, printf ("%n", (int *) hide (freed)))			\
  X (early_base, strtol (unended, NULL, OPAQUE (99)))			\
  X (vendor, (vendor_shift (room, 20), 0))				\
  X (early_strchr, strchr (unended, OPAQUE ('1')))			\
  X (early_strcmp, strcmp (unended, hide ("a")))			\
  X (early_strncmp, strncmp (unended, hide ("a"), OPAQUE (9)))		\
  X (early_strcasecmp, strcasecmp (unended, hide ("a")))		\
  X (early_strstr, strstr (unended, hide ("12")))			\
  X (early_strspn, strspn (unended, hide ("ab")))			\
  X (early_strpbrk, strpbrk (unended, hide ("12")))			\
  X (early_strtol, strtol (unended, NULL, 10))				\
  X (early_atoi, atoi (unended))					\
  X (early_memcmp, memcmp (unended, hide (room), OPAQUE (9)))

/* Send some bytes from DATA to ourselves.  */

static ssize_t
send_from (const char *data)
{
  int ends[2];
  assert (socketpair (AF_UNIX, SOCK_STREAM, 0, ends) == 0);
  return send (ends[0], data, 9, 0);
}

CALLS (CALL)

SCENARIO (often)
{
  for (int i = 0; i < 100000; i++)
    use_strlen ();
}

const char *
__asan_default_suppressions (void)
{
  return getenv ("BUILT_IN");
}

int
main (int argc, char **argv)
{
  unended = memcpy (hide (malloc (4)), "12 4", 4);
  freed = strcpy (hide (calloc (1, 256)), "text");
  free (hide (freed));
#define TRY_CALL(name, call) TRY (name);
  CALLS (TRY_CALL)
  TRY (often);
  return 0;
}
