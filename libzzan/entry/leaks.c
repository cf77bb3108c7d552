/* LeakSanitizer's interface, and the moments at which leaks are looked for.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/leaks.h"

#include "rezzan-abi.h"
#include "entry/allocator.h"
#include "leaks/check.h"
#include "leaks/search.h"
#include "process/print.h"
#include "process/start.h"

#define CALLERS_SP ((uintptr_t) __builtin_dwarf_cfa ())

extern int __cxa_atexit (void (*) (void *), void *, void *);

void
zzan_consider_leaks (bool built_for_leaks)
{
  static bool decided;
  if (decided || zzan_options.disabled)
    return;
  if (built_for_leaks && !zzan_options.detect_leaks_given)
    zzan_options.detect_leaks = true;

  /* afl-fuzz sets detect_leaks=0 unasked, yet __AFL_LEAK_CHECK must work.  */
  if (!zzan_options.detect_leaks
      && !(built_for_leaks && zzan_options.under_fuzzer))
    return;
  decided = true;

  /* Its blocks may hold the only pointers to ours.  */
  if (!zzan_malloc_replaced_p ())
    zzan_start_leaks ();
  else if (zzan_options.detect_leaks)
    zzan_print ("ReZZan: cannot look for leaks: the program has its own"
		" malloc\n");
}

static void
check_at_exit (void *unused UNUSED)
{
  zzan_check_leaks_at_exit ();
}

/* The check must follow the destructors of all modules.  They run within one
   handler of `exit', and a handler that is registered meanwhile runs next.  */

static void __attribute__ ((destructor))
schedule_check (void)
{
  if (zzan_leak_checks_automatic_p ()
      && __cxa_atexit (check_at_exit, NULL, NULL) != 0)
    zzan_check_leaks_at_exit ();
}

ZZAN_EXPORT void
__lsan_do_leak_check (void)
{
  zzan_check_leaks_once (CALLERS_SP);
}

ZZAN_EXPORT int
__lsan_do_recoverable_leak_check (void)
{
  return zzan_check_leaks_recoverably (CALLERS_SP);
}

ZZAN_EXPORT void
__lsan_ignore_object (const void *object)
{
  zzan_heap_exempt ((uintptr_t) object);
}

ZZAN_EXPORT void
__lsan_disable (void)
{
  zzan_start ();
  zzan_options.watch_heap = true;
  zzan_leaks_disabled++;
}

ZZAN_EXPORT void
__lsan_enable (void)
{
  if (zzan_leaks_disabled > 0)
    zzan_leaks_disabled--;
  else if (zzan_leaks_started)
    zzan_print ("ReZZan: ignoring a call of __lsan_enable that matches none of"
		" __lsan_disable\n");
}

/* Apply CHANGE to the SIZE bytes at START, and return its result.  */

static bool
change_regions (bool (*change) (struct zzan_range), const void *start,
		size_t size)
{
  uintptr_t low = (uintptr_t) start;
  zzan_lock_searches ();
  bool done = change ((struct zzan_range) { low, low + min_size (size, ~low) });
  zzan_unlock_searches ();
  return done;
}

ZZAN_EXPORT void
__lsan_register_root_region (const void *start, size_t size)
{
  if (!change_regions (zzan_add_root_region, start, size))
    zzan_print ("ReZZan: out of memory; the %zu bytes at %p are no root"
		" region\n", size, start);
}

ZZAN_EXPORT void
__lsan_unregister_root_region (const void *start, size_t size)
{
  if (!change_regions (zzan_remove_root_region, start, size)
      && zzan_leaks_started)
    zzan_print ("ReZZan: cannot unregister the %zu bytes at %p, which were not"
		" registered as a root region\n", size, start);
}

int
REZZAN_ABI_NAME (checks_inputs) (void)
{
  return zzan_leak_checks_automatic_p ();
}

void
REZZAN_ABI_NAME (begin_inputs) (void *frame)
{
  zzan_leaks_before_inputs ((uintptr_t) frame ? : CALLERS_SP);
}

void
REZZAN_ABI_NAME (end_input) (void *frame)
{
  zzan_check_leaks_after_input ((uintptr_t) frame ? : CALLERS_SP);
}

void
REZZAN_ABI_NAME (end_inputs) (void)
{
  zzan_leaks_after_inputs ();
}
