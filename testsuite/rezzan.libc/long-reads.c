/* A call that reads a block to its end is not reported, and one that goes on is
   reported once, at the first byte too many.  That holds for each way in which
   a wrapper takes long strides, and for data that is all TAG.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2" } */
/* { dg-additional-options "-fno-builtin" } */
/* { dg-set-target-env-var ASAN_OPTIONS "halt_on_error=0:suppress_equal_pcs=0:symbolize=0:malloc_context_size=0:exitcode=0:log_path=log" } */

#include <sanitizer/asan_interface.h>
#include <malloc.h>
#include <string.h>
#include "rezzan-abi.h"
#include "test.h"

static int reports;
static void *fault;

static void
note_report (const char *text __attribute__ ((unused)))
{
  reports++;
  fault = __asan_get_report_address ();
}

/* Evaluate CALL, which must be reported at BAD, or not at all if that is null.  */
#define EXPECT(bad, call)						\
  (reports = 0, fault = NULL, hide ((void *) (call)),			\
   assert (reports == ((bad) != NULL) && fault == (bad)))

/* Try the SIZE bytes from START, which end a block and hold BYTE.  */

static void
try_calls (char *start, size_t size, int byte)
{
  static char copy[1024];
  char *none = NULL, *end = start + size;
  memset (start, byte, size);
  EXPECT (none, memcpy (copy, start, size));
  EXPECT (end, memcpy (copy, start, size + 1));
  EXPECT (none, strnlen (start, size));
  EXPECT (end, strnlen (start, size + 1));
  EXPECT (none, memchr (start, 1, size));
  EXPECT (end, memchr (start, 1, size + 20));
  EXPECT (end, memchr (start, byte == REZZAN_TAG ? 1 : REZZAN_TAG, size + 200));

  end[-1] = 0;
  EXPECT (none, strlen (start));
  EXPECT (none, strcspn (start, "xy"));
}

int
main (void)
{
  static const size_t sizes[] = { 3, 16, 21, 121, 128, 189, 260, 505 };
  __asan_set_error_report_callback (note_report);
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
    for (size_t offset = 0; offset < 64; offset += 21)
      {
	char *block = memalign (64, offset + sizes[i]);
	try_calls (block + offset, sizes[i], 'a');
	try_calls (block + offset, sizes[i], REZZAN_TAG);
      }
  return 0;
}
