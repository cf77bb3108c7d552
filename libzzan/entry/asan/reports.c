/* AddressSanitizer's calls to direct reports, to hear of them, and to make one.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <limits.h>
#include "base/pages.h"
#include "entry/late.h"
#include "process/print.h"
#include "process/start.h"
#include "report/callbacks.h"
#include "report/report.h"
#include "verdict/verdict.h"

/* Return UBSan's function NAME, if its library is loaded.  */

static void *
find_in_ubsan (const char *name)
{
  static const char mark[] = "__ubsan_handle_add_overflow";
  struct zzan_module library;
  return (zzan_find_late_library (mark, mark, &library)
	  ? zzan_exported_function (&library, name) : NULL);
}

/* Pass the call of NAME, with ARGUMENT, on to UBSan, as it is about the reports
   of both.  */
#define TELL_UBSAN(name, argument)					\
  do									\
    {									\
      __typeof__ (&name) theirs_ = find_in_ubsan (#name);		\
      if (theirs_)							\
	theirs_ (argument);						\
    }									\
  while (0)

ZZAN_SHARED_CALL void
__sanitizer_set_report_path (const char *path)
{
  zzan_start ();
  if (!ZZAN_CALLERS_OWN (__sanitizer_set_report_path))
    zzan_print_to_log (path);
  TELL_UBSAN (__sanitizer_set_report_path, path);
}

ZZAN_SHARED_CALL void
__sanitizer_set_report_fd (void *descriptor)
{
  zzan_print_to_stream ((intptr_t) descriptor);
  TELL_UBSAN (__sanitizer_set_report_fd, descriptor);
}

/* Return the name of this process's log, or null if it has none.  */

ZZAN_SHARED_CALL const char *
__sanitizer_get_report_path (void)
{
  static char *path;
  zzan_start ();
  return (zzan_map_once (&path, PATH_MAX) && zzan_log_name (path, PATH_MAX)
	  ? path : NULL);
}

/* The program is about to give up its access to files.  Learn its name while
   /proc can tell.  */

ZZAN_SHARED_CALL void
__sanitizer_sandbox_on_notify (void *arguments UNUSED)
{
  zzan_executable_name ();
}

ZZAN_SHARED_CALL void
__sanitizer_set_death_callback (void (*callback) (void))
{
  zzan_callbacks.death = callback;
  TELL_UBSAN (__sanitizer_set_death_callback, callback);
}

ZZAN_EXPORT __typeof__ (__sanitizer_set_death_callback)
  __asan_set_death_callback
  __attribute__ ((alias ("__sanitizer_set_death_callback")));

ZZAN_EXPORT void
__asan_set_error_report_callback (void (*callback) (const char *))
{
  zzan_callbacks.report = callback;
}

/* Return true the first time, unless a fatal report has begun.  */

ZZAN_SHARED_CALL int
__sanitizer_acquire_crash_state (void)
{
  return !__atomic_exchange_n (&zzan_crashing, true, __ATOMIC_RELAXED);
}

/* Define the call NAME, which returns VALUE of the latest error as TYPE.  */
#define ACCESSOR(type, name, value)					\
  ZZAN_EXPORT type							\
  name (void)								\
  {									\
    return (type) zzan_last_error.value;				\
  }

ACCESSOR (int, __asan_report_present, name[0] != '\0')
ACCESSOR (const char *, __asan_get_report_description, name)
ACCESSOR (void *, __asan_get_report_pc, site.pc)
ACCESSOR (void *, __asan_get_report_bp, site.bp)
ACCESSOR (void *, __asan_get_report_sp, site.sp)
ACCESSOR (void *, __asan_get_report_address, access.address)
ACCESSOR (size_t, __asan_get_report_access_size, access.size)
ACCESSOR (int, __asan_get_report_access_type, access.direction == ZZAN_WRITE)

/* Report an access of SIZE bytes at ADDRESS, which the program knows to be bad.
   The stack is the caller's, whatever registers it gives.  */

ZZAN_EXPORT void
__asan_report_error (void *pc UNUSED, void *bp UNUSED, void *sp UNUSED,
		     void *address, int write, size_t size)
{
  struct zzan_fault fault;
  zzan_start ();
  uintptr_t bad = zzan_first_bad_byte ((uintptr_t) address, max_size (size, 1));
  if (!bad || !(zzan_judge_heap (bad, &fault)
		|| zzan_judge (bad, 1, ZZAN_READ, false, &fault)))
    {
      fault.error = ZZAN_UNKNOWN_CRASH;
      fault.address = (uintptr_t) address;
      if (!zzan_find_object (fault.address, &fault.object))
	fault.object = (struct zzan_object) { .storage = ZZAN_NO_OBJECT };
    }
  zzan_report_access (&fault, size, write ? ZZAN_WRITE : ZZAN_READ);
}
