/* Copy the operands of `memcmp' and its kin for AFL++'s comparison log.

   AFL++ reads 31 bytes of each operand, and drops the comparison if the
   sanitizer says that any is poisoned, as it is after a short literal.
   So it is shown copies, which also keeps tokens out of the corpus.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "afl-abi.h"
#include "base/kernel.h"

static __thread char copies[2 * REZZAN_AFL_OPERAND];

/* Fill COPY from at most SIZE bytes of OPERAND, which ends at a null byte
   if it is a STRING.  The routine itself may stop at the first byte, so a
   later page need not exist.  */

static void
copy_operand (char *copy, const char *operand, size_t size, bool string)
{
  /* Keep the loops from becoming calls that the sanitizer checks.  */
  volatile char *to = copy;
  size_t i = 0;
  for (; operand && i < size && i < REZZAN_AFL_OPERAND - 1; i++)
    {
      uintptr_t address = (uintptr_t) &operand[i];
      if (address % ZZAN_SAFE_READ == 0 && !zzan_readable_p (address))
	break;
      if (string && !operand[i])
	break;
      to[i] = operand[i];
    }
  for (; i < REZZAN_AFL_OPERAND; i++)
    to[i] = 0;
}

/* Return the characters of the std::string at OBJECT.  */

static const char *
characters (const void *object)
{
  return *(const char *const *) object;
}

/* Return copies of at most SIZE bytes each of FIRST and SECOND, which are
   read as KIND.  */

char *
REZZAN_AFL_NAME (stage) (const char *first, const char *second, size_t size,
			 enum rezzan_afl_operands kind)
{
  if (kind == REZZAN_AFL_STD_STRING || kind == REZZAN_AFL_STD_STRINGS)
    first = characters (first);
  if (kind == REZZAN_AFL_STD_STRINGS)
    second = characters (second);
  copy_operand (copies, first, size, kind != REZZAN_AFL_BYTES);
  copy_operand (copies + REZZAN_AFL_OPERAND, second, size,
		kind != REZZAN_AFL_BYTES);
  return copies;
}
