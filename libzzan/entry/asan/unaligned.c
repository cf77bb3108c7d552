/* AddressSanitizer's checked accesses at any alignment.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rezzan-abi.h"
#include "entry/access.h"

/* Define the load and the store of so many BITS.  */
#define UNALIGNED(bits)							\
  typedef uint##bits##_t unaligned##bits				\
    __attribute__ ((aligned (1), may_alias));				\
									\
  ZZAN_EXPORT uint##bits##_t						\
  __sanitizer_unaligned_load##bits (const unaligned##bits *from)	\
  {									\
    zzan_check_access (from, sizeof *from, 0);				\
    return *from;							\
  }									\
									\
  ZZAN_EXPORT void							\
  __sanitizer_unaligned_store##bits (unaligned##bits *to,		\
				     uint##bits##_t value)		\
  {									\
    zzan_check_access (to, sizeof *to, REZZAN_ACCESS_WRITE);		\
    *to = value;							\
  }

UNALIGNED (16)
UNALIGNED (32)
UNALIGNED (64)
