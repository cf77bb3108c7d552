/* Check what a printf format makes libc read and write.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_LIBC_PRINTF_ARGUMENTS_H
#define ZZAN_ENTRY_LIBC_PRINTF_ARGUMENTS_H

#include <stdarg.h>

#include "base/compiler.h"

/* Bounds on the number of characters printed.  */

struct zzan_output
{
  size_t least, most;
};

/* Check FORMAT, whose characters have UNIT bytes, and the strings and
   counts that it finds in ARGUMENTS, which are not consumed.  Return the
   bounds of its output.  */
struct zzan_output zzan_check_printf (const void *format, size_t unit,
				      va_list arguments);

#endif /* ZZAN_ENTRY_LIBC_PRINTF_ARGUMENTS_H */
