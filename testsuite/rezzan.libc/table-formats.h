/* Trials of the printf and scanf families.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <err.h>
#include <error.h>
#include <obstack.h>
#include <stdarg.h>
#include <syslog.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

/* Evaluate CALL with the trailing arguments in the va_list `list'.  */
#define WITH_LIST(call, ...)						\
  ({									\
    __attribute__ ((noipa)) int						\
    nested (int unused __attribute__ ((unused)), ...)			\
    {									\
      va_list list;							\
      va_start (list, unused);						\
      int result = (call);						\
      va_end (list);							\
      return result;							\
    }									\
    nested (0, __VA_ARGS__);						\
  })

static void
try_printf (void)
{
  char text[400], *made;
  wchar_t wide[64];
  struct obstack pile;
  obstack_init (&pile);

  FILLS (char, 6, sprintf (p, "%05d", trials) == 5);
  FILLS (char, 6, sprintf (p, "a%sb", (char *) keep ("xyz")) == 5);
  FILLS (char, 4, sprintf (p, "%s", (char *) keep ("xyz")) == 3);
  FILLS (char, 309, sprintf (p, "%.0f", 2e307 + trials) == 308);
  FILLS (char, 2001, sprintf (p, "%*d", -2000, trials) == 2000);
  FILLS (char, 8, sprintf (p, "%2$s%1$ls", L"\xe9\xe9", "abc") == 7);
  FILLS (char, 6, snprintf (p, 6, "%09d", trials) == 9);
  WRITES (char, 6, WITH_LIST (vsprintf (p, "%05d", list), 1) == 5);
  WRITES (char, 6, WITH_LIST (vsnprintf (p, 6, "%09d", list), 1) == 9);
  FILLS (wchar_t, 6, swprintf (p, 6, L"%05d", 1) == 5);
  FILLS (wchar_t, 6, swprintf (p, 6, L"%ls", L"far too long") < 0);
  WRITES (wchar_t, 6, (errno = EILSEQ, swprintf (keep (p), 6, L"%9d", 1) < 0));
  WRITES (wchar_t, 6, WITH_LIST (vswprintf (p, 6, L"%05d", list), 1) == 5);
  WRITES (char *, 1, asprintf (p, "%d", 1) == 1);
  WRITES (char *, 1, WITH_LIST (vasprintf (p, "%d", list), 1) == 1);

  READS ("abc", printf ("%s.", p) == 4);
  READS ("abc", (printf ("%s\n", p), true));
  READS ("abc%d", printf (p, 1) == 4);
  READS ("abc", fprintf (stdout, "%s.", p) == 4);
  READS ("abc", sprintf (text, "%s.", p) == 4);
  READS ("abc", snprintf (text, 2, "%s.", p) == 4);
  READS ("abc", asprintf (&made, "%s.", p) == 4);
  READS ("abc", obstack_printf (&pile, "%s.", p) == 4);
  READS ("abc", WITH_LIST (vprintf ("%s.", list), p) == 4);
  READS ("abc", WITH_LIST (vfprintf (stdout, "%s.", list), p) == 4);
  READS ("abc", WITH_LIST (obstack_vprintf (&pile, "%s.", list), p) == 4);
  READS (L"abc", wprintf (L"%ls.", p) == 4);
  READS (L"abc%d", wprintf (p, 1) == 4);
  READS ("abc", fwprintf (stdout, L"%s.", p) == 4);
  READS_RAW (L"abc", swprintf (wide, 64, L"%.3ls", p) == 3);
  READS (L"abc", WITH_LIST (vwprintf (L"%ls.", list), p) == 4);
  READS (L"abc", WITH_LIST (vfwprintf (stdout, L"%S.", list), p) == 4);

  READS_RAW ("abc", printf ("%.3s", p) == 3);
  READS_RAW ("abc", printf ("%-*.*s", 5, 3, p) == 5);
  READS ("abc", printf ("%.*s", -1, p) == 3);
  READS (L"abc", printf ("%ls", p) == 3);
  READS_RAW (L"abc", printf ("%.3ls", p) == 3);
  READS_RAW ("abc", printf ("%3$.*2$s%1$.0Lf", 1.0L, 3, p) == 4);
  READS ("abc", printf ("%%%m%c%lc%hhd%zu%p%g%Lg%d%d%g%s", 'a', 'b', 1,
			sizeof p, NULL, 1.0, 1.0L, 1, 1, 1.0, p) > 0);
  WRITES (int, 1, printf ("abc%n", p) == 3);
  WRITES (short, 1, printf ("abc%hn", p) == 3);
  WRITES (long, 1, printf ("%2$d%1$ln", p, 1) == 1);
}

static void
try_messages (void)
{
  /* Nothing is to reach the system's log.  */
  setlogmask (LOG_MASK (LOG_EMERG));
  READS ("abc", (syslog (LOG_DEBUG, "%s", p), true));
  READS ("abc", WITH_LIST ((vsyslog (LOG_DEBUG, "%s", list), true), p));
  READS ("abc", dprintf (1, "%d%d%d%d%d%.1f%s", 1, 2, 3, 4, 5, 6.0, p) == 11);
  READS ("abc", WITH_LIST (vdprintf (1, "%s", list), p) == 3);
  READS ("abc", (warnx ("%s", p), true));
  READS ("abc", WITH_LIST ((vwarn ("%s", list), true), p));
  READS ("abc", WITH_LIST ((vwarnx ("%s", list), true), p));
  READS ("abc", (errx (0, "%s", p), false));
  READS ("abc", WITH_LIST ((verr (0, "%s", list), false), p));
  READS ("abc", WITH_LIST ((verrx (0, "%s", list), false), p));
  READS ("abc", (error_at_line (0, 0, "file", 1, "%s", p), true));
  READS ("abc", (error_at_line (0, 0, p, 1, "text"), true));
  READS ("abc", (perror (p), true));
  READS ("abc", (psignal (SIGINT, p), true));
}

/* What a program in C89 calls.  */
extern int gnu_sscanf (const char *, const char *, ...) __asm__ ("sscanf");

static void
try_scanf (void)
{
  int number;
  WRITES (char, 6, sscanf ("abcde f", "%s", p) == 1);
  WRITES (char, 4, sscanf ("abcde", "%3s", p) == 1);
  WRITES (char, 4, sscanf ("a]%de", "%[]%a]", p) == 1);
  WRITES (char, 3, sscanf ("abcde", "%3c", p) == 1);
  WRITES (char, 3, sscanf ("1 ab", "%2$d %1$s", p, &number) == 2);
  WRITES (wchar_t, 3, sscanf ("ab", "%ls", p) == 1);
  WRITES (short, 1, sscanf ("1 % 2", "%*d %% %hd", p) == 1);
  WRITES (int, 1, sscanf ("1", "%i", p) == 1);
  WRITES (size_t, 1, sscanf ("1", "%zu", p) == 1);
  WRITES (float, 1, sscanf ("1", "%f", p) == 1);
  WRITES (double, 1, sscanf ("1", "%lg", p) == 1);
  WRITES (long double, 1, sscanf ("1", "%Le", p) == 1);
  WRITES (void *, 1, sscanf ("1", "%p", p) == 1);
  WRITES (char *, 1, sscanf ("abc", "%ms", p) == 1);
  WRITES (char *, 1, gnu_sscanf ("abc", "%as", p) == 1);
  WRITES (float, 1, sscanf ("1s", "%as", p) == 1);
  WRITES (int, 1, sscanf ("1", "%d %n", &number, p) == 1);
  WRITES (int, 1, sscanf ("x1", "x%n%d", p, &number) == 1);
  READS ("12 34", sscanf (p, "%d", &number) == 1);
  READS ("%d", sscanf ("1", p, &number) == 1);

  WRITES (char, 4, fscanf (stream_with ("abc"), "%s", p) == 1);
  WRITES (char, 4, (input ("abc"), scanf ("%s", p) == 1));
  WRITES (char, 4, WITH_LIST (vsscanf ("abc", "%s", list), p) == 1);
  WRITES (char, 4, WITH_LIST (vfscanf (stream_with ("abc"), "%s", list), p));
  WRITES (char, 4, (input ("abc"), WITH_LIST (vscanf ("%s", list), p) == 1));

  READS (L"12", swscanf (p, L"%d", &number) == 1);
  WRITES (char, 5, swscanf (L"\xe9\xe9", L"%2s", p) == 1);
  WRITES (wchar_t, 4, fwscanf (stream_with ("abc"), L"%ls", p) == 1);
  WRITES (wchar_t, 4, (input ("abc"), wscanf (L"%l[a-c]", p) == 1));
  WRITES (wchar_t, 2, WITH_LIST (vswscanf (L"abc", L"%2lc", list), p) == 1);
  WRITES (int, 1, WITH_LIST (vfwscanf (stream_with ("1"), L"%d", list), p));
  WRITES (int, 1, (input ("1"), WITH_LIST (vwscanf (L"%d", list), p) == 1));
}
