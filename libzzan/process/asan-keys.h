/* The keys of AddressSanitizer that are not options of ours.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_ASAN_KEYS_H
#define ZZAN_PROCESS_ASAN_KEYS_H

#include "base/slice.h"

enum zzan_asan_key
{
  ZZAN_KEY_UNKNOWN,
  ZZAN_KEY_IDLE,		/* It has no meaning here.  */
  ZZAN_KEY_MISSING		/* Unless 0, it asks for what we lack.  */
};

/* Say what KEY is, given that the table of options does not have it.  */
enum zzan_asan_key zzan_classify_asan_key (struct zzan_slice key);

/* Return true if KEY is one of MemorySanitizer's that has no meaning here.  */
bool zzan_idle_msan_key_p (struct zzan_slice key);

#endif /* ZZAN_PROCESS_ASAN_KEYS_H */
