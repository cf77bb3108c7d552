/* Print without stdio and without allocating.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_PRINT_H
#define ZZAN_PROCESS_PRINT_H

#include <stdarg.h>
#include "base/compiler.h"

/* The C library's vsnprintf, under a name that the runtime does not
   interpose.  */
extern int zzan_vsnprintf (char *, size_t, const char *, va_list)
  __asm__ ("__vsnprintf") __attribute__ ((visibility ("default")));

/* Likewise snprintf.  */
size_t zzan_snprintf (char *text, size_t size, const char *format, ...)
  __attribute__ ((format (printf, 3, 4)));

/* Write FORMAT to standard error or the log, and keep errno.  */
void zzan_print (const char *format, ...)
  __attribute__ ((format (printf, 1, 2)));

/* Unless null, this is given each TEXT, of LENGTH bytes, that is printed.  */
extern void (*zzan_print_listener) (const char *text, size_t length)
  ZZAN_HIDDEN;

/* Print on the descriptor STREAM from now on.  */
void zzan_print_to_stream (int stream);

/* Print from now on as if log_path were PATH, which may be null.  */
void zzan_print_to_log (const char *path);

/* If there is a log, write the name of this process's into the SIZE bytes of
   PATH, and return true.  */
bool zzan_log_name (char *path, size_t size);

/* Return true if what is printed goes to /dev/null.  */
bool zzan_print_discarded_p (void);

/* Return true if it goes to standard error.  */
bool zzan_print_to_stderr_p (void);

enum zzan_style
{
  ZZAN_PLAIN,
  ZZAN_RED,
  ZZAN_GREEN,
  ZZAN_BLUE,
  ZZAN_MAGENTA
};

/* Likewise, but as one line, in STYLE if the options allow colour.  A
   control character, such as a file's name may hold, becomes `?'.  */
void zzan_print_line (enum zzan_style style, const char *format, ...)
  __attribute__ ((format (printf, 2, 3)));

#endif /* ZZAN_PROCESS_PRINT_H */
