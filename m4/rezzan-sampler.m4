# Find what the sampler needs.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# REZZAN_SAMPLER
# --------------
# Set the conditional BUILD_SAMPLER.  Without it, rezzan-run cannot sample.
AC_DEFUN([REZZAN_SAMPLER],
[AC_ARG_WITH([zydis],
  [AS_HELP_STRING([--without-zydis], [the same as --disable-sampler])],
  [], [with_zydis=check])
AC_ARG_ENABLE([sampler],
  [AS_HELP_STRING([--disable-sampler],
    [leave out rezzan-run --sample, which needs Zydis 4])],
  [], [enable_sampler=$with_zydis])
AS_CASE([$enable_sampler,$with_zydis], [yes,no],
  [AC_MSG_ERROR([--enable-sampler needs Zydis, which --without-zydis refuses])])
rezzan_have_zydis=no
AS_IF([test "$enable_sampler" != no],
  [AC_CHECK_HEADER([Zydis/Zydis.h],
    [AC_CHECK_LIB([Zydis], [ZydisDecoderDecodeOperands],
      [rezzan_have_zydis=yes])])])
AS_CASE([$enable_sampler,$rezzan_have_zydis],
  [yes,no], [REZZAN_MISSING([Zydis 4], [libzydis-dev])],
  [check,no], [AC_MSG_WARN([cannot find Zydis 4; for "rezzan-run --sample", install the Debian package libzydis-dev])])
AM_CONDITIONAL([BUILD_SAMPLER], [test $rezzan_have_zydis = yes])])
