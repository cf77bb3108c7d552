/* Append each input to the file `seen', in hexadecimal.  One that starts
   with "past" is read too far.

   With DRIVER this is a harness.  Otherwise it uses AFL++'s macros, and adds
   to the input if TERMINATE or PAD is defined.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void
run (const volatile unsigned char *data, size_t size)
{
  size += size >= 4 && memcmp ((const void *) data, "past", 4) == 0;
  FILE *seen = fopen ("seen", "a");
  for (size_t i = 0; i < size; i++)
    fprintf (seen, "%02x", data[i]);
  fputc ('\n', seen);
  fclose (seen);
}

#ifdef DRIVER

int
LLVMFuzzerTestOneInput (const unsigned char *data, size_t size)
{
  run (data, size);
  return 0;
}

#else

/* cppcheck-suppress unknownMacro */
__AFL_FUZZ_INIT ()

int
main (void)
{
  __AFL_INIT ();
  unsigned char *data = __AFL_FUZZ_TESTCASE_BUF;
#ifndef FORK
  while (__AFL_LOOP (100))
#endif
    {
      size_t size = __AFL_FUZZ_TESTCASE_LEN;
      run (data, size);
#if defined TERMINATE
      data[size] = 0;
      if (strlen ((char *) data) > size)
	return 1;
#elif defined PAD
      memset (data + size, 1, 20);
      sprintf ((char *) data + size + 20, "%200zu", size);
      if (data[size + 19] != 1)
	return 1;
#endif
    }
  return 0;
}

#endif
