/* MemorySanitizer's calls, as far as they have a meaning without a shadow.
   sanitizer/msan_interface.h describes them.

   None may have a name that starts as that of its `init' does.  afl-fuzz would
   find the text, and take the program's own exit status of 86 for a crash.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/uses.h"
#include "process/options.h"
#include "process/print.h"
#include "process/start.h"
#include "verdict/verdict.h"

#pragma GCC visibility push (default)
#include "sanitizer/msan_interface.h"
#pragma GCC visibility pop

void
__msan_unpoison (const volatile void *start, size_t size)
{
  zzan_settle ((const void *) start, size);
}

void
__msan_unpoison_string (const volatile char *string)
{
  IF_USES (zzan_settle_string ((const char *) string));
}

void
__msan_check_mem_is_initialized (const volatile void *start, size_t size)
{
  zzan_use_bytes ((const void *) start, size);
}

/* Of the SIZE bytes at START, make the bits unset that are 1 in MASK, or all if
   that is null.  The others become set.  The real process keeps its contents,
   which the program may mean to unpoison again.  */

static void
poison (uint8_t *start, const uint8_t *mask, size_t size)
{
  if (!zzan_uninit_p ())
    return;

  /* A token must stay one.  */
  struct zzan_fault fault;
  if (size && zzan_judge ((uintptr_t) start, size, ZZAN_READ, false, &fault))
    size = min_size (size, fault.address - (uintptr_t) start);

  /* These differ only in a twin.  */
  uint8_t unset = 0;
  zzan_make_unset (&unset, 1, ZZAN_FROM_PROGRAM, NULL);
  uint8_t real = unset;
  zzan_settle (&real, 1);

  zzan_settle (start, size);
  for (size_t i = 0; i < size && unset != real; i++)
    start[i] ^= (unset ^ real) & (mask ? mask[i] : UINT8_MAX);
}

void
__msan_partial_poison (const volatile void *start, void *mask, size_t size)
{
  poison ((uint8_t *) start, mask, size);
}

void
__msan_poison (const volatile void *start, size_t size)
{
  poison ((uint8_t *) start, NULL, size);
}

#define SAME_AS(target) __attribute__ ((alias (#target)))

__typeof__ (__msan_poison) __msan_allocated_memory SAME_AS (__msan_poison);
__typeof__ (__msan_poison) __sanitizer_dtor_callback SAME_AS (__msan_poison);

void
__msan_scoped_disable_interceptor_checks (void)
{
  zzan_excuse_calls (1);
}

void
__msan_scoped_enable_interceptor_checks (void)
{
  zzan_excuse_calls (-1);
}

void
__msan_set_keep_going (int keep_going)
{
  zzan_start ();
  /* A fuzzer knows an error only by the crash.  */
  zzan_options.halt_on_error = !keep_going || zzan_options.under_fuzzer;
}

void
__msan_set_death_callback (void (*callback) (void))
{
  __sanitizer_set_death_callback (callback);
}

void
__msan_start_switch_fiber (const void *bottom, size_t size)
{
  __sanitizer_start_switch_fiber (NULL, bottom, size);
}

void
__msan_finish_switch_fiber (const void **old_bottom, size_t *old_size)
{
  __sanitizer_finish_switch_fiber (NULL, old_bottom, old_size);
}

/* Say, once, that the program cannot learn what is unset.  If it could, the
   twins would part ways.  */

static void
refuse_question (void)
{
  static bool told;
  if (zzan_uninit_p () && !__atomic_exchange_n (&told, true, __ATOMIC_RELAXED))
    zzan_print ("ReZZan: there is no shadow to test or print, so all memory"
		" seems initialized to those calls; use"
		" __msan_check_mem_is_initialized\n");
}

intptr_t
__msan_test_shadow (const volatile void *start UNUSED, size_t size UNUSED)
{
  refuse_question ();
  return -1;
}

void
__msan_print_shadow (const volatile void *start UNUSED, size_t size UNUSED)
{
  refuse_question ();
}

__typeof__ (__msan_print_shadow) __msan_dump_shadow
  SAME_AS (__msan_print_shadow);

/* The rest keep a shadow in step with what unchecked code has done.  Here being
   unset is a property of the bytes themselves, which needs no such help.  */

void
__msan_copy_shadow (const volatile void *to UNUSED,
		    const volatile void *from UNUSED, size_t size UNUSED)
{
}

void
__msan_unpoison_param (size_t count UNUSED)
{
}
