/* AddressSanitizer's questions about addresses and stacks, for queries.py.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <pthread.h>
#include <sys/param.h>
#include <ucontext.h>
#include <sanitizer/asan_interface.h>
#include "support/scenario.h"

int table[5] = { 1 };		/* @table */

/* Print each string in the list TEXT.  */

static void
print_list (const char *text)
{
  for (; *text; text += strlen (text) + 1)
    fprintf (stderr, "%s\n", text);
}

static inline __attribute__ ((always_inline)) void
inlined (void (*function) (void))
{
  function ();			/* @inlined */
  hide (NULL);
}

SCENARIO (trace)
{
  inlined (__sanitizer_print_stack_trace);	/* @trace */
}

SCENARIO (name_caller)
{
  char text[1000], *pc = __builtin_return_address (0);
  __sanitizer_symbolize_pc (pc, "%n %f %s:%l|%F %L 100%%", text, sizeof text);
  print_list (text);

  /* Whatever the room, the list has an end within it.  */
  for (size_t size = 1; size < 30; size++)
    {
      memset (text, 'x', sizeof text);
      __sanitizer_symbolize_pc (pc, "%f", text, size);
      size_t end = 0;
      while (end < size - 1 && text[end])
	end += MIN (strlen (text + end) + 1, size - 1 - end);
      assert (!text[end] && text[size] == 'x');
    }

  void *offset;
  char expected[1000];
  assert (__sanitizer_get_module_and_offset_for_pc (pc - 1, text, sizeof text,
						    &offset));
  sprintf (text + strlen (text), " %p", offset);
  __sanitizer_symbolize_pc (pc, "%m %o", expected, sizeof expected);
  assert (!strcmp (text, expected));
  assert (!__sanitizer_get_module_and_offset_for_pc (text, NULL, 0, NULL));
}

SCENARIO (symbols)
{
  inlined (name_caller);	/* @symbols */
  char text[1000];
  __sanitizer_symbolize_global (&table[1], "%g %s:%l", text, sizeof text);
  print_list (text);
  __sanitizer_symbolize_global (text, "%g", text, sizeof text);
  print_list (text);
}

/* Assert that ADDRESS is of KIND, in the object NAME, of SIZE at START.  */

static void
check_place (void *address, const char *kind, const char *name, void *start,
	     size_t size)
{
  char found_name[20];
  void *found_start;
  size_t found_size;
  assert (!strcmp (__asan_locate_address (address, found_name, 20,
					  &found_start, &found_size), kind));
  assert (!strcmp (found_name, name));
  assert (found_start == start && found_size == size);
  assert (!strcmp (__asan_locate_address (address, NULL, 0, NULL, NULL), kind));
}

SCENARIO (locate)
{
  char local[10], *block = malloc (13);
  check_place (local + 3, "stack", "local", local, sizeof local);
  check_place (table + 1, "global", "table", table, sizeof table);
  check_place (block + 13, "heap", "", block, 13);
  check_place ((void *) 16, "heap-invalid", "", NULL, 0);
  __asan_describe_address (show (block) + 2);
  __asan_describe_address ((void *) 16);
}

static void *
release (void *block)
{
  free (block);
  return hide (NULL);
}

/* Assert that the frame PC is in FUNCTION.  */

static void
check_frame (char *pc, const char *function)
{
  char name[100];
  __sanitizer_symbolize_pc (pc + 1, "%f", name, sizeof name);
  assert (!strcmp (name, function));
}

__attribute__ ((noipa)) static void
adopt (void *block)
{
  assert (__asan_update_allocation_context (block));
}

SCENARIO (history)
{
  void *block = malloc (13), *frames[9];
  int number = -1;
  assert (__asan_get_alloc_stack (block, frames, 2, &number) == 2);
  check_frame (frames[0], "history");
  assert (number == 0 && !__asan_get_free_stack (block, frames, 9, &number));
  adopt (block);

  pthread_t thread;
  pthread_create (&thread, NULL, release, hide (block));
  pthread_join (thread, NULL);
  assert (__asan_get_alloc_stack (block, frames, 9, NULL));
  check_frame (frames[0], "adopt");
  assert (__asan_get_free_stack (block, frames, 9, &number) && number == 1);
  check_frame (frames[0], "release");
  assert (!__asan_update_allocation_context (block));
  assert (!__asan_get_alloc_stack (table, frames, 9, &number));
}

SCENARIO (profile)
{
  for (int i = 0; i < 1000; i++)
    hide (malloc (1000));	/* @many */
  hide (malloc (3000000));	/* @large */
  hide (malloc (10));
  __sanitizer_print_memory_profile (90, 10);
}

static ucontext_t home, fiber;
static char fiber_stack[65536];

static void
run_fiber (void)
{
  const void *bottom;
  size_t size;
  __sanitizer_finish_switch_fiber (NULL, &bottom, &size);
  assert ((size_t) ((char *) home.uc_stack.ss_sp - (char *) bottom) < size);
  __sanitizer_start_switch_fiber (NULL, bottom, size);
}

SCENARIO (fibers)
{
  void *saved;
  const void *bottom;
  size_t size;
  getcontext (&fiber);
  fiber.uc_stack = (stack_t) { fiber_stack, 0, sizeof fiber_stack };
  fiber.uc_link = &home;
  makecontext (&fiber, run_fiber, 0);
  home.uc_stack.ss_sp = __builtin_frame_address (0);
  __sanitizer_start_switch_fiber (&saved, fiber_stack, sizeof fiber_stack);
  swapcontext (&home, &fiber);
  __sanitizer_finish_switch_fiber (saved, &bottom, &size);
  assert (bottom == fiber_stack && size == sizeof fiber_stack);
}

SCENARIO (unaligned)
{
  char *block = hide (calloc (1, 13));
  __sanitizer_unaligned_store64 (block + 5, 0x0102030405060708);
  __sanitizer_unaligned_store32 (block + 1, 0x0a0b0c0d);
  __sanitizer_unaligned_store16 (block + 11, 0x0e0f);
  assert (__sanitizer_unaligned_load64 (block + 5) == 0x0e0f030405060708);
  assert (__sanitizer_unaligned_load16 (block + 3) == 0x0a0b);
  __sanitizer_unaligned_load32 (block + 10);
}

/* Return a pointer to a local, after saying which stack that is on.  */

__attribute__ ((noipa)) static char *
escape (void)
{
  char local[100];
  void *start = NULL, *end = NULL;
  char *real = __asan_addr_is_in_fake_stack (__asan_get_current_fake_stack (),
					     hide (local + 50), &start, &end);
  if (real)
    {
      assert ((char *) start <= local && local + 100 <= (char *) end);
      assert (labs (real - (char *) __builtin_frame_address (0)) < 1000);
    }
  puts (real ? "fake" : "real");
  fflush (stdout);
  return hide (local);
}

SCENARIO (fake)
{
  char *dead = escape ();
  assert (!__asan_addr_is_in_fake_stack (__asan_get_current_fake_stack (), dead,
					 NULL, NULL));
  (void) *(volatile char *) dead;
}

int
main (int argc, char **argv)
{
  TRY (trace);
  TRY (symbols);
  TRY (locate);
  TRY (history);
  TRY (profile);
  TRY (fibers);
  TRY (unaligned);
  TRY (fake);
  return 0;
}
