/* Overflows behind comparisons that no fuzzer passes by chance.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <string>

volatile int sink;

/* Return true if DATA has a 64-bit constant and then 14 bytes right.  */

static inline bool
magic_p (const uint8_t *data)
{
  uint64_t magic;
  memcpy (&magic, data, sizeof magic);
  return (magic == 0x8badf00d5eed1e55
	  && memcmp (data + 8, "open, sesame!!", 14) == 0);
}

/* Return the string in the first SIZE bytes of DATA, in a block that just
   holds it.  */

static inline std::string
field (const uint8_t *data, size_t size)
{
  return std::string ((const char *) data, size);
}

/* Return true if DATA passes a comparison of each other kind.  */

static inline bool
kinds_p (const uint8_t *data)
{
  uint32_t word;
  memcpy (&word, data, sizeof word);
  switch (word)
    {
    case 0x11223344:
      sink = 1;
      return false;
    case 0x5a6b7c8d:
      break;
    case 0x99aabbcc:
      sink = 2;
      return false;
    default:
      return false;
    }

  double real;
  memcpy (&real, data + 4, sizeof real);
  if (real != 2.718281828459045)
    return false;
  if (strncmp ((const char *) data + 12, "quartz", 6) != 0)
    return false;

  /* Both operands of these are short, with poison right behind.  */
  char *name = strndup ((const char *) data + 18, 5);
  bool named = strcmp (name, "zebra") == 0;
  free (name);
  return (named
	  && strcasecmp (field (data + 23, 6).c_str (), "walrus") == 0
	  && field (data + 29, 7) == "penguin");
}

/* Return true if DATA starts with a string that is compared up to a limit
   far beyond it.  */

static inline bool
limit_p (const uint8_t *data)
{
  static volatile size_t limit = 64;
  return strncmp (field (data, 9).c_str (), "porcupine", limit) == 0;
}

extern "C" int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  if (size >= 36 && TEST (data))
    {
      volatile char *block = (char *) malloc (size);
      block[size] = 1;
      free ((void *) block);
    }
  return 0;
}
