# Find what the runtime's reports need.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# REZZAN_SHARED_IFELSE(HEAD, SYMBOL, ARCHIVE, IF-TRUE, IF-FALSE)
# --------------------------------------------------------------
# Test whether a shared library can take SYMBOL, which HEAD declares, from
# ARCHIVE.
AC_DEFUN([REZZAN_SHARED_IFELSE],
[rezzan_save_CFLAGS=$CFLAGS rezzan_save_LIBS=$LIBS
CFLAGS="$CFLAGS -fPIC -shared -Wl,-z,defs,-z,text" LIBS="$3 $LIBS"
AC_LINK_IFELSE([AC_LANG_SOURCE([[$1
void *wanted = (void *) $2;]])], [$4], [$5])
CFLAGS=$rezzan_save_CFLAGS LIBS=$rezzan_save_LIBS])

# REZZAN_REPORT
# -------------
# Substitute OBJCOPY; REPORT_LIBS, the archives that the runtime keeps
# private copies of; and REPORT_CPPFLAGS, for their headers.  Define
# HAVE_LIBBACKTRACE if that is among them.
AC_DEFUN([REZZAN_REPORT],
[AC_CHECK_TOOL([OBJCOPY], [objcopy])
AS_IF([test -z "$OBJCOPY"], [REZZAN_MISSING([objcopy], [binutils])])

REPORT_LIBS=$($CXX -print-file-name=libsupc++.a)
AS_IF([test ! -f "$REPORT_LIBS"], [REZZAN_MISSING([libsupc++.a], [g++])])

# Not every build of GCC ships libbacktrace, and any other's will do.
AC_CACHE_CHECK([for a GCC with a position-independent libbacktrace],
  [rezzan_cv_backtrace_gcc],
  [rezzan_cv_backtrace_gcc=no rezzan_save_CPPFLAGS=$CPPFLAGS
   for rezzan_gcc in "$CC" /usr/bin/gcc; do
     rezzan_dir=$($rezzan_gcc -print-file-name=include 2>/dev/null) || continue
     CPPFLAGS="$rezzan_save_CPPFLAGS -idirafter $rezzan_dir"
     REZZAN_SHARED_IFELSE([#include <backtrace.h>
#include <backtrace-supported.h>
#if !BACKTRACE_SUPPORTED || BACKTRACE_USES_MALLOC
# error unfit for a signal handler
#endif], [backtrace_pcinfo], [$($rezzan_gcc -print-file-name=libbacktrace.a)],
       [rezzan_cv_backtrace_gcc=$rezzan_gcc])
     test "$rezzan_cv_backtrace_gcc" = no || break
   done
   CPPFLAGS=$rezzan_save_CPPFLAGS])
AS_IF([test "$rezzan_cv_backtrace_gcc" != no],
  [AC_DEFINE([HAVE_LIBBACKTRACE], [1],
     [Define if reports can name functions and lines.])
   rezzan_find="$rezzan_cv_backtrace_gcc -print-file-name"
   REPORT_CPPFLAGS="-idirafter $($rezzan_find=include)"
   REPORT_LIBS="$($rezzan_find=libbacktrace.a) $REPORT_LIBS"],
  [AC_MSG_WARN([reports will give each frame as a module and an offset])])
AC_SUBST([REPORT_CPPFLAGS])
AC_SUBST([REPORT_LIBS])])
