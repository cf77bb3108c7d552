# Configure ReZZan for GCC.  Run ./bootstrap to make `configure' of this.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

AC_PREREQ([2.71])
AC_INIT([ReZZan for GCC], [0.1.0], [], [rezzan])
AC_CONFIG_SRCDIR([include/rezzan-abi.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([rezzan-config.h])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AS_CASE([$host], [x86_64-*-linux-gnu], [],
  [AC_MSG_ERROR([ReZZan runs only on x86-64 GNU/Linux, and this is $host])])

REZZAN_GCC
REZZAN_GLIBC
AM_PROG_AS
AM_PROG_AR
LT_INIT([pic-only])
REZZAN_TOOLS
REZZAN_WARNINGS

REZZAN_AFL
REZZAN_REPORT
REZZAN_SAMPLER

AC_CONFIG_FILES([
  Makefile
  afl-glue/Makefile
  bench/Makefile
  demo/Makefile
  doc/Makefile
  gcc-plugin/Makefile
  libzzan/Makefile
  testsuite/Makefile
  tools/Makefile
  tools/buildpackage/Makefile
  tools/sampler/Makefile
  tools/triage/Makefile
  tools/wrappers/Makefile
])
AC_OUTPUT
