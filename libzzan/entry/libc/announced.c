/* Check the calls that the plugin announces, of functions that cannot be
   wrapped.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <glob.h>
#include <sys/timeb.h>

#include "base/own-code.h"
#include "entry/libc/printf-arguments.h"
#include "entry/libc/rare.h"
#include "entry/libc/xdr.h"
#include "unwind/cursor.h"

/* Add CALL to the count at DATA, unless it is the runtime's.  */

static bool
count_frame (const struct zzan_call *call, void *data)
{
  *(size_t *) data += !zzan_own_code_p (call->pc);
  return true;
}

/* Check the ARGUMENTS of `backtrace', which stores no more addresses than
   the stack has frames.  */

static void
check_backtrace (va_list *arguments)
{
  void **out = zzan_take_pointer (arguments);
  int count = va_arg (*arguments, int);
  size_t size = count > 0 ? count * sizeof *out : 0, frames = 0;
  struct zzan_write_limit limit = zzan_find_write_limit (out, size);
  if (limit.room == size)
    return;
  zzan_walk_stack (count_frame, &frames);
  zzan_check_write_limit (&limit, min_size (frames * sizeof *out, size));
}

/* Check the ARGUMENTS of `backtrace_symbols'.  */

static void
check_addresses (va_list *arguments)
{
  void **addresses = zzan_take_pointer (arguments);
  int count = va_arg (*arguments, int);
  check_read (addresses, count > 0 ? count * sizeof *addresses : 0);
}

/* Check the ARGUMENTS of b64_ntop, which stops at the first group of four
   digits for which it has no room.  */

static void
check_base64_encoding (va_list *arguments)
{
  const void *in = zzan_take_pointer (arguments);
  size_t size = va_arg (*arguments, size_t);
  char *out = zzan_take_pointer (arguments);
  size_t room = va_arg (*arguments, size_t);
  size_t groups = size / 3 + (size % 3 != 0);
  check_read (in, min_size (size, room / 4 * 3));
  check_write (out, 4 * groups < room ? 4 * groups + 1 : room / 4 * 4);
}

/* Check the ARGUMENTS of b64_pton, which stores six bits for each digit.  */

static void
check_base64_decoding (va_list *arguments)
{
  const char *in = zzan_take_pointer (arguments);
  void *out = zzan_take_pointer (arguments);
  size_t room = va_arg (*arguments, size_t), digits = 0;
  zzan_check_string (in);
  for (unsigned c; (c = (unsigned char) *in); in++)
    if ((c | ('a' - 'A')) - 'a' < 26 || c - '0' < 10 || c == '+' || c == '/')
      digits++;
    else if (c != ' ' && c - '\t' > '\r' - '\t')
      break;
  check_if_given (out, min_size (digits * 6 / 8, room), ZZAN_WRITE);
}

/* Check the ARGUMENTS of a call, with USE and SIZE.  */

static void
check_call (enum rezzan_use use, size_t size, va_list *arguments)
{
  switch (use)
    {
    case REZZAN_USE_FORMAT:
      {
	const char *format = zzan_take_pointer (arguments);
	zzan_check_printf (format, CHAR, *arguments);
	break;
      }
    case REZZAN_USE_RESULTS:
      check_write (zzan_take_pointer (arguments), size);
      /* Fall through.  */
    case REZZAN_USE_RESULT:
      check_write (zzan_take_pointer (arguments), size);
      break;
    case REZZAN_USE_BACKTRACE:
      check_backtrace (arguments);
      break;
    case REZZAN_USE_ADDRESSES:
      check_addresses (arguments);
      break;
    case REZZAN_USE_FTIME:
      OUT (struct timeb);
      break;
    case REZZAN_USE_GLOB:
      STRING, ANY, ANY, OUT (glob_t);
      break;
    case REZZAN_USE_STRINGS:
      STRING, STRING;
      break;
    case REZZAN_USE_B64_NTOP:
      check_base64_encoding (arguments);
      break;
    case REZZAN_USE_B64_PTON:
      check_base64_decoding (arguments);
      break;
    default:
      zzan_check_xdr (use, size, arguments);
    }
}

void
REZZAN_ABI_NAME (check_call) (unsigned use, size_t size, ...)
{
  va_list arguments;
  va_start (arguments, size);
  check_call (use, size, &arguments);
  va_end (arguments);
}
