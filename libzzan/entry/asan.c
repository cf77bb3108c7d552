/* The calls of AddressSanitizer's interface that need do nothing here.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/compiler.h"

/* We do not look for leaks, so there is none to excuse.  */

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
