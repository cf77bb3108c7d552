# Check the C library.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# REZZAN_GLIBC
# ------------
# Stop unless it is glibc 2.34 or later, the first with threads and dlopen in
# libc itself.  Some distributions give that the _dl_find_object of 2.35.
# What a static link needs is made from the list of libc.a's symbols.
AC_DEFUN([REZZAN_GLIBC],
[AC_MSG_CHECKING([for glibc 2.34 or later])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#include <features.h>
#if !__GLIBC_PREREQ (2, 34)
# error
#endif
int glibc;]])], [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([ReZZan needs glibc 2.34 or later])])
AC_MSG_CHECKING([for libc.a])
rezzan_libc_a=`$CC -print-file-name=libc.a`
AS_CASE([$rezzan_libc_a], [/*], [AC_MSG_RESULT([$rezzan_libc_a])],
  [AC_MSG_RESULT([no])
   REZZAN_MISSING([libc.a (glibc-static on Fedora)], [libc6-dev])])
AC_CHECK_FUNCS([_dl_find_object])])
