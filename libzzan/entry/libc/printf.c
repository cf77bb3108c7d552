/* Wrap the functions that print to streams and strings, narrow and wide.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <limits.h>
#include <obstack.h>
#include <stdio.h>
#include <wchar.h>

#include "entry/libc/printf-arguments.h"
#include "entry/libc/wrap.h"

/* Define NAME, whose PARAMETERS end with `format', and VNAME, which takes
   `arguments' after them.  NAMES lists the parameters.  Then begin the
   function that does the work of both.  */
#define PRINTER(interpose, name, vname, parameters, names)		\
  static ALWAYS_INLINE int do_##vname (UNPACK parameters, va_list);	\
  interpose (int, vname, (UNPACK parameters, va_list arguments))	\
  {									\
    return do_##vname (UNPACK names, arguments);			\
  }									\
  interpose (int, name, (UNPACK parameters, ...))			\
  {									\
    va_list arguments;							\
    va_start (arguments, format);					\
    int result = do_##vname (UNPACK names, arguments);			\
    va_end (arguments);							\
    return result;							\
  }									\
  static ALWAYS_INLINE int do_##vname (UNPACK parameters, va_list arguments)

/* Define such a pair that writes to none of the program's buffers, after
   any trailing checks.  */
#define PLAIN_PRINTER(interpose, name, vname, parameters, names, ...)	\
  PRINTER (interpose, name, vname, parameters, names)			\
  {									\
    __VA_ARGS__;							\
    zzan_check_printf (format, sizeof *format, arguments);		\
    return NEXT (vname) (UNPACK names, arguments);			\
  }

/* Define that pair and its fortified forms, for a format of TYPE.  They
   print to the parameter `to', which TARGET declares.  */
#define PRINTERS_TO(interpose, name, vname, type, target, ...)		\
  PLAIN_PRINTER (interpose, name, vname, (target, const type *format),	\
		 (to, format), __VA_ARGS__)				\
  PLAIN_PRINTER (interpose, __##name##_chk, __##vname##_chk,		\
		 (target, int level, const type *format),		\
		 (to, level, format), __VA_ARGS__)

/* Likewise for those that print to standard output.  */
#define PRINTERS(interpose, name, type)					\
  PLAIN_PRINTER (interpose, name, v##name, (const type *format), (format)) \
  PLAIN_PRINTER (interpose, __##name##_chk, __v##name##_chk,		\
		 (int level, const type *format), (level, format))

PRINTERS (INTERPOSE_HOT, printf, char)
PRINTERS (INTERPOSE, wprintf, wchar_t)
PRINTERS_TO (INTERPOSE_HOT, fprintf, vfprintf, char, FILE *to)
PRINTERS_TO (INTERPOSE, fwprintf, vfwprintf, wchar_t, FILE *to)
PRINTERS_TO (INTERPOSE, asprintf, vasprintf, char, char **to, CHECK_OUT (to))
PRINTERS_TO (INTERPOSE, obstack_printf, obstack_vprintf, char,
	     struct obstack *to, CHECK_OUT (to))

/* Return the bytes that a call with RESULT printed into a string, if it had
   room for LIMIT.  */

static inline size_t
printed (int result, size_t limit)
{
  return result < 0 ? 0 : min_size (result + (size_t) 1, limit);
}

/* Return what vsnprintf would, and leave ARGUMENTS and errno alone.  */

static __attribute__ ((cold)) int
dry_run (const char *format, va_list arguments)
{
  int saved_errno = errno;
  va_list copy;
  va_copy (copy, arguments);
  int result = REAL (vsnprintf) (NULL, 0, format, copy);
  va_end (copy);
  errno = saved_errno;
  return result;
}

/* A call that prints into a string.  */

struct target
{
  struct zzan_write_limit write_limit;
  size_t limit;			/* That the write limit was found for.  */
};

/* Check FORMAT and ARGUMENTS, and find the write limit in the SIZE bytes at
   TO, or in as many of them as the output can need.  If it is sure not to
   fit, report that now, before a long string smashes the stack.  */

static COMMON struct target
prepare (char *to, size_t size, const char *format, va_list arguments)
{
  IF_USES (zzan_use_extent (to, size));
  struct zzan_output output = zzan_check_printf (format, CHAR, arguments);
  size_t limit = min_size (size, saturating_add (output.most, 1));
  struct target target = { zzan_find_write_limit (to, limit), limit };
  if (UNLIKELY (target.write_limit.room < min_size (output.least + 1, limit)))
    {
      zzan_check_write_limit (&target.write_limit,
			printed (dry_run (format, arguments), limit));
      target.limit = 0;
    }
  return target;
}

/* Judge the call to TARGET by its RESULT, and return that.  */

static inline int
finish (const struct target *target, int result)
{
  if (UNLIKELY (printed (result, target->limit) > target->write_limit.room))
    zzan_check_write_limit (&target->write_limit,
			    printed (result, target->limit));
  return result;
}

PRINTER (INTERPOSE_HOT, sprintf, vsprintf, (char *to, const char *format),
	 (to, format))
{
  struct target target = prepare (to, UNLIMITED, format, arguments);
  return finish (&target, NEXT (vsprintf) (to, format, arguments));
}

PRINTER (INTERPOSE_HOT, snprintf, vsnprintf,
	 (char *to, size_t size, const char *format), (to, size, format))
{
  struct target target = prepare (to, size, format, arguments);
  return finish (&target, NEXT (vsnprintf) (to, size, format, arguments));
}

PRINTER (INTERPOSE_HOT, __snprintf_chk, __vsnprintf_chk,
	 (char *to, size_t size, int level, size_t capacity,
	  const char *format),
	 (to, size, level, capacity, format))
{
  struct target target = prepare (to, size, format, arguments);
  /* glibc is about to abort, whatever the length of the output.  */
  if (UNLIKELY (size > capacity))
    finish (&target, dry_run (format, arguments));
  return finish (&target, NEXT (__vsnprintf_chk) (to, size, level, capacity,
						  format, arguments));
}

/* glibc's would abort at the end of the buffer, before we knew the length.
   Its snprintf stops there instead.  */

PRINTER (INTERPOSE_HOT, __sprintf_chk, __vsprintf_chk,
	 (char *to, int level, size_t capacity, const char *format),
	 (to, level, capacity, format))
{
  struct target target = prepare (to, UNLIMITED, format, arguments);
  /* No output is longer.  From glibc 2.37, a size that wraps around the
     address space, as an unknown capacity does, loses the last byte.  */
  size_t size = min_size (capacity, (size_t) INT_MAX + 1);
  int result = finish (&target,
		       NEXT (__vsnprintf_chk) (to, size, level, capacity,
					       format, arguments));
  if (UNLIKELY (printed (result, UNLIMITED) > capacity))
    __chk_fail ();
  return result;
}

/* A call that prints into a wide string.  */

struct wide_target
{
  struct zzan_write_limit write_limit;
  size_t count;			/* To tell libc.  */
  int saved_errno;
};

/* Check FORMAT and ARGUMENTS, and limit the COUNT wide characters at TO.
   Clear errno, unless the format may print it.  */

static struct wide_target
prepare_wide (wchar_t *to, size_t count, const wchar_t *format,
	      va_list arguments)
{
  IF_USES (zzan_use_extent (to, count));
  bool bounded = zzan_check_printf (format, WCHAR, arguments).most != SIZE_MAX;
  struct zzan_write_limit write_limit
    = zzan_find_write_limit (to, bytes (count, WCHAR));
  struct wide_target target
    = { write_limit, clamp (&write_limit, count, WCHAR), errno };
  if (bounded)
    errno = 0;
  return target;
}

/* Judge the call to TARGET by its RESULT, and return that.  Only errno tells
   a call that filled its buffer from one that could not print.  */

static int
finish_wide (const struct wide_target *target, int result)
{
  size_t written = printed (result, target->count);
  if (result < 0 && errno != EILSEQ && errno != EINVAL && errno != ENOMEM
      && errno != EOVERFLOW)
    written = target->count;
  if (errno == 0)
    errno = target->saved_errno;
  zzan_check_write_limit (&target->write_limit, bytes (written, WCHAR));
  return result;
}

PRINTER (INTERPOSE, swprintf, vswprintf,
	 (wchar_t *to, size_t count, const wchar_t *format),
	 (to, count, format))
{
  struct wide_target target = prepare_wide (to, count, format, arguments);
  return finish_wide (&target,
		      NEXT (vswprintf) (to, target.count, format, arguments));
}

PRINTER (INTERPOSE, __swprintf_chk, __vswprintf_chk,
	 (wchar_t *to, size_t count, int level, size_t capacity,
	  const wchar_t *format),
	 (to, count, level, capacity, format))
{
  struct wide_target target = prepare_wide (to, count, format, arguments);
  fortify (to, count, capacity, WCHAR);
  return finish_wide (&target,
		      NEXT (__vswprintf_chk) (to, target.count, level, capacity,
					      format, arguments));
}
