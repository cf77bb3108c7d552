/* Wrap the functions that tell, convert and print the time.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <locale.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

#include "entry/libc/measure.h"

/* Define NAME, a system call that fills the object at `out', if any.  */
#define CLOCK_CALL(type, name, parameters, arguments)			\
  WRAP_BEFORE (type, name, parameters, arguments,			\
	       zzan_check_gently (out, out ? sizeof *out : 0, ZZAN_WRITE))

COMMON CLOCK_CALL (time_t, time, (time_t *out), (out))
CLOCK_CALL (clock_t, times, (struct tms *out), (out))
COMMON CLOCK_CALL (int, gettimeofday, (struct timeval *out, void *zone),
		   (out, zone))
COMMON CLOCK_CALL (int, clock_gettime, (clockid_t clock, struct timespec *out),
		   (clock, out))
CLOCK_CALL (int, clock_getres, (clockid_t clock, struct timespec *out),
	    (clock, out))
CLOCK_CALL (int, getitimer, (int timer, struct itimerval *out), (timer, out))

/* Check the time at WHEN, unless that is null.  */

static void
check_time (const time_t *when)
{
  check_used (when, when ? sizeof *when : 0);
}

#define BREAKERS(name)							\
  WRAP_BEFORE (struct tm *, name, (const time_t *when), (when),		\
	       check_time (when))					\
  WRAP_BEFORE (struct tm *, name##_r, (const time_t *when, struct tm *out), \
	       (when, out), check_time (when), CHECK_OUT (out))

BREAKERS (gmtime)
BREAKERS (localtime)

/* Check WHEN, which is to be converted.  Its members from the second to the
   year are used, and tm_isdst if it is LOCAL.  */

static void
check_date (struct tm *when, bool local)
{
  IF_USES (zzan_use_range (when, when ? offsetof (struct tm, tm_wday) : 0));
  if (when && local)
    IF_USES (zzan_use_range (&when->tm_isdst, sizeof when->tm_isdst));
  CHECK_OUT (when);
}

WRAP_BEFORE (time_t, mktime, (struct tm *when), (when), check_date (when, true))
WRAP_BEFORE (time_t, timegm, (struct tm *when), (when),
	     check_date (when, false))

/* The size of what asctime_r writes.  */
#define STAMP sizeof "Thu Jan  1 00:00:00 1970\n"

#define STAMPERS(name, type)						\
  WRAP_BEFORE (char *, name, (const type *when), (when), CHECK_IN (when)) \
  WRAP_CHECK_AND_FILL (char *, name##_r, (const type *when, char *out),	\
		       (when, out), CHECK_IN (when), out, STAMP,	\
		       string_written (result))

STAMPERS (ctime, time_t)
STAMPERS (asctime, struct tm)

/* Define NAME, which prints a time in characters of TYPE.  It ends with
   the parameters TAIL, listed in NAMES.  A result of 0 leaves no sign of
   how much was written.  */
#define TIME_PRINTER(type, name, tail, names)				\
  INTERPOSE (size_t, name, (type *out, size_t count, const type *format, \
			    UNPACK tail))				\
  {									\
    measure (format, UNLIMITED, sizeof (type));				\
    CHECK_IN (when);							\
    struct zzan_write_limit write_limit					\
      = zzan_find_write_limit (out, bytes (count, sizeof (type)));	\
    size_t length = NEXT (name) (out, count, format, UNPACK names);	\
    zzan_check_write_limit (&write_limit,				\
			    length ? (length + 1) * sizeof (type) : 0);	\
    return length;							\
  }

#define TIME_PRINTERS(type, name)					\
  TIME_PRINTER (type, name, (const struct tm *when), (when))		\
  TIME_PRINTER (type, name##_l, (const struct tm *when, locale_t locale), \
		(when, locale))						\
  INTERPOSE_ALIAS (__##name##_l, name##_l)

TIME_PRINTERS (char, strftime)
TIME_PRINTERS (wchar_t, wcsftime)

INTERPOSE (char *, strptime,
	   (const char *string, const char *format, struct tm *out))
{
  zzan_check_string (format);
  CHECK_OUT (out);
  char *rest = NEXT (strptime) (string, format, out);
  check_used (string, rest ? rest - string + 1 : 1);
  return rest;
}
