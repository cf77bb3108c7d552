/* The functions that a program may define for the runtime to call.

   Each has a weak definition here, as in AddressSanitizer's runtime, so that a
   program may also refer to one that it does not define.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_HOOKS_H
#define ZZAN_PROCESS_HOOKS_H

#include "base/compiler.h"

/* Declare the hook NAME, and zzan_default_NAME for our definition of it.  */
#define ZZAN_HOOK(type, name, ...)					\
  ZZAN_EXPORT type name (__VA_ARGS__);					\
  ZZAN_HIDDEN type zzan_default_##name (__VA_ARGS__)

/* True if the program has its own definition of the hook NAME.  */
#define ZZAN_HOOKED_P(name) (name != zzan_default_##name)

ZZAN_HOOK (const char *, __asan_default_options, void);
ZZAN_HOOK (const char *, __asan_default_suppressions, void);
ZZAN_HOOK (void, __asan_on_error, void);
ZZAN_HOOK (const char *, __lsan_default_options, void);
ZZAN_HOOK (const char *, __lsan_default_suppressions, void);
ZZAN_HOOK (int, __lsan_is_turned_off, void);
ZZAN_HOOK (const char *, __msan_default_options, void);
ZZAN_HOOK (void, __sanitizer_on_print, const char *text);
ZZAN_HOOK (void, __sanitizer_report_error_summary, const char *summary);
ZZAN_HOOK (void, __sanitizer_malloc_hook, const volatile void *block,
	   size_t size);
ZZAN_HOOK (void, __sanitizer_free_hook, const volatile void *block);

/* These follow a call of the function that they are named for, from PC.  */
#define ZZAN_FOR_EACH_COMPARISON_HOOK(X)				\
  X (memcmp, const void *a, const void *b, size_t size, int result)	\
  X (strncmp, const char *a, const char *b, size_t limit, int result)	\
  X (strncasecmp, const char *a, const char *b, size_t limit, int result) \
  X (strcmp, const char *a, const char *b, int result)			\
  X (strcasecmp, const char *a, const char *b, int result)		\
  X (strstr, const char *a, const char *b, char *result)		\
  X (strcasestr, const char *a, const char *b, char *result)		\
  X (memmem, const void *a, size_t a_size, const void *b, size_t b_size, \
     void *result)

#define ZZAN_COMPARISON_HOOK(name, ...)					\
  ZZAN_HOOK (void, __sanitizer_weak_hook_##name, void *pc, __VA_ARGS__);
ZZAN_FOR_EACH_COMPARISON_HOOK (ZZAN_COMPARISON_HOOK)

/* Return true if the program has any of those.  */
bool zzan_comparisons_hooked_p (void);

#endif /* ZZAN_PROCESS_HOOKS_H */
