/* AddressSanitizer's call that tells where its shadow is.

   There is none here.  But a program that sees __SANITIZE_ADDRESS__ may ask,
   and then read or clear the shadow.  It gets zeros, which mean that all is
   addressable, and which no check looks at.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/pages.h"
#include "process/print.h"
#include "process/start.h"

/* A byte of shadow stands for 8 of the address space, which has 47 bits.  */
#define SCALE 3
#define SHADOW_SIZE ((size_t) 1 << (47 - SCALE))

/* Return the zeros, or null if there is no room for them.  */

static void *
find_shadow (void)
{
  static void *shadow;
  void *known = __atomic_load_n (&shadow, __ATOMIC_ACQUIRE);
  if (known)
    return known;
  void *fresh = zzan_map_vast (SHADOW_SIZE);
  if (!fresh)
    zzan_print ("ReZZan: no address space for __asan_get_shadow_mapping\n");
  else if (!__atomic_compare_exchange_n (&shadow, &known, fresh, false,
					 __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    zzan_unmap ((uintptr_t) fresh, SHADOW_SIZE);
  return known ? : fresh;
}

ZZAN_EXPORT void
__asan_get_shadow_mapping (size_t *scale, size_t *offset)
{
  zzan_start ();
  if (scale)
    *scale = SCALE;
  if (offset)
    *offset = (uintptr_t) find_shadow ();
}
