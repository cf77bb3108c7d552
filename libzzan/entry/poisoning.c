/* The calls in rezzan.h, and AddressSanitizer's names for them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/poisoning.h"

#include "rezzan-abi.h"
#include "rezzan.h"
#include "base/kernel.h"
#include "heap/heap.h"
#include "process/options.h"
#include "process/start.h"
#include "verdict/verdict.h"

/* A zzan_writable_test, which spares the heap's blocks a system call.  */

static bool
writable_p (uintptr_t word)
{
  size_t room;
  return zzan_heap_room (word, &room) ? room != 0 : zzan_writable_p (word);
}

/* Return where poison that is meant to end at END can end.  That is on a
   word: the next, if the bytes up to it are bad already.  */

static uintptr_t
round_end (uintptr_t end)
{
  uintptr_t word = align_down (end, REZZAN_WORD);
  return (word != end && (zzan_poisoned_p (end) || zzan_first_bad_byte (end, 1))
	  ? word + REZZAN_WORD : word);
}

ZZAN_EXPORT void
rezzan_poison (const volatile void *start, size_t size)
{
  zzan_start ();
  if (size == 0 || !zzan_options.allow_user_poisoning)
    return;
  uintptr_t end = (uintptr_t) start + min_size (size, ZZAN_MAX_POISON);
  zzan_poison ((uintptr_t) start, round_end (end), writable_p);
}

void
REZZAN_ABI_NAME (poison_unwritten) (const volatile void *start, size_t size)
{
  zzan_unwritten.low = (uintptr_t) start;
  zzan_unwritten.high = (uintptr_t) start + size;
  rezzan_poison (start, size);
}

ZZAN_EXPORT void
rezzan_unpoison (const volatile void *start, size_t size)
{
  zzan_unpoison ((uintptr_t) start, size, writable_p);
}

void
zzan_unpoison_block (const void *block)
{
  size_t size;
  if (zzan_heap_room ((uintptr_t) block, &size))
    zzan_unpoison ((uintptr_t) block, align_up (size, REZZAN_WORD), writable_p);
}

ZZAN_EXPORT void *
rezzan_find_poison (const volatile void *start, size_t size)
{
  return (void *) zzan_first_bad_byte ((uintptr_t) start, size);
}

ZZAN_EXPORT int
rezzan_is_poisoned (const volatile void *address)
{
  return zzan_first_bad_byte ((uintptr_t) address, 1) != 0;
}

#define ASAN_NAME(name, ours) \
  ZZAN_EXPORT __typeof__ (ours) name __attribute__ ((alias (#ours)))

ASAN_NAME (__asan_poison_memory_region, rezzan_poison);
ASAN_NAME (__asan_unpoison_memory_region, rezzan_unpoison);
ASAN_NAME (__asan_region_is_poisoned, rezzan_find_poison);
ASAN_NAME (__asan_address_is_poisoned, rezzan_is_poisoned);
