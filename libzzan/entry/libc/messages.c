/* Wrap the functions that print messages: errx, warnx, syslog, dprintf
   and their kin.

   ISO C does not reserve these names, and libraries define functions of
   their own by them, with other parameters.  Nor has `error_at_line' a form
   that takes a va_list.  So each wrapper checks only if the next definition
   is libc's, and then jumps to it with the arguments just as they came.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/forward.h"
#include "entry/libc/measure.h"
#include "entry/libc/printf-arguments.h"
#include "process/modules.h"

/* Check a call of NEXT with ARGUMENTS, and return NEXT.  SIGNATURE has a
   letter for each parameter: `i' for an integer, `s' for a string, and
   last `f' for a format or `v' for a format and a va_list.  */

static void *
check_message (void *next, const char *signature, va_list arguments)
{
  if (zzan_in_libc_p ((uintptr_t) next))
    for (; *signature; signature++)
      {
	const char *argument = va_arg (arguments, const char *);
	if (*signature == 's')
	  zzan_check_string (argument);
	else if (*signature == 'f')
	  zzan_check_printf (argument, CHAR, arguments);
	else if (*signature == 'v')
	  zzan_check_printf (argument, CHAR, ZZAN_VA_ARG_LIST (arguments));
      }
  return next;
}

/* Define the interposer NAME, which in libc has SIGNATURE.  */
#define MESSAGE(name, signature)					\
  static __attribute__ ((used)) void *					\
  check_##name (va_list arguments)					\
  {									\
    return check_message (REAL_AS (void *, #name), signature, arguments); \
  }									\
  ZZAN_FORWARDER (name, check_##name)

/* Not `err', `warn' and `error', which libraries use as names of their own
   variables; those would bind to our code.  */
MESSAGE (errx, "if")
MESSAGE (verr, "iv")
MESSAGE (verrx, "iv")
MESSAGE (warnx, "f")
MESSAGE (vwarn, "v")
MESSAGE (vwarnx, "v")
MESSAGE (error_at_line, "iisif")
MESSAGE (syslog, "if")
MESSAGE (vsyslog, "iv")
MESSAGE (__syslog_chk, "iif")
MESSAGE (__vsyslog_chk, "iiv")
MESSAGE (dprintf, "if")
MESSAGE (vdprintf, "iv")
MESSAGE (__dprintf_chk, "iif")
MESSAGE (__vdprintf_chk, "iiv")
MESSAGE (perror, "s")
MESSAGE (psignal, "is")
