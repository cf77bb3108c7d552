/* Our definitions of the functions that a program may define.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/hooks.h"

#include "process/print.h"
#include "process/symbols.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

/* Begin our definition of the hook NAME.  */
#define DEFAULT(type, name, ...)					\
  ZZAN_INTERPOSE __typeof__ (name) name					\
    __attribute__ ((alias ("zzan_default_" #name)));			\
  type zzan_default_##name (__VA_ARGS__)

DEFAULT (const char *, __asan_default_options, void)
{
  return "";
}

DEFAULT (const char *, __asan_default_suppressions, void)
{
  return "";
}

DEFAULT (void, __asan_on_error, void)
{
}

DEFAULT (const char *, __lsan_default_options, void)
{
  return "";
}

DEFAULT (const char *, __lsan_default_suppressions, void)
{
  return "";
}

DEFAULT (int, __lsan_is_turned_off, void)
{
  return 0;
}

DEFAULT (const char *, __msan_default_options, void)
{
  return "";
}

DEFAULT (void, __sanitizer_on_print, const char *text)
{
}

DEFAULT (void, __sanitizer_report_error_summary, const char *summary)
{
  void (*theirs) (const char *)
    = ZZAN_CALLERS_OWN (__sanitizer_report_error_summary);
  if (theirs)
    theirs (summary);
  else
    zzan_print_line (ZZAN_PLAIN, "%s", summary);
}

DEFAULT (void, __sanitizer_malloc_hook, const volatile void *block, size_t size)
{
}

DEFAULT (void, __sanitizer_free_hook, const volatile void *block)
{
}

#define DEFAULT_COMPARISON(name, ...)					\
  DEFAULT (void, __sanitizer_weak_hook_##name, void *pc, __VA_ARGS__) {}
ZZAN_FOR_EACH_COMPARISON_HOOK (DEFAULT_COMPARISON)

bool
zzan_comparisons_hooked_p (void)
{
#define HOOKED(name, ...) || ZZAN_HOOKED_P (__sanitizer_weak_hook_##name)
  return false ZZAN_FOR_EACH_COMPARISON_HOOK (HOOKED);
}
