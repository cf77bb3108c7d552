/* The calls of AddressSanitizer's interface that need do nothing here.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/compiler.h"

/* Code written for AddressSanitizer announces its jumps and its changes
   of stack.  We need no telling.  */

ZZAN_EXPORT void
__asan_handle_no_return (void)
{
}

ZZAN_EXPORT void
__sanitizer_start_switch_fiber (void **saved,
				const void *bottom UNUSED,
				size_t size UNUSED)
{
  if (saved)
    *saved = NULL;
}

ZZAN_EXPORT void
__sanitizer_finish_switch_fiber (void *saved UNUSED,
				 const void **old_bottom, size_t *old_size)
{
  if (old_bottom)
    *old_bottom = NULL;
  if (old_size)
    *old_size = 0;
}

/* Nor do we look for leaks, so there is none to excuse.  */

ZZAN_EXPORT void
__lsan_ignore_object (const void *object UNUSED)
{
}

ZZAN_EXPORT void
__lsan_disable (void)
{
}

ZZAN_EXPORT void
__lsan_enable (void)
{
}
