# Find the GCC that the plugin is built for.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# REZZAN_NEWEST_GCC
# -----------------
# The newest release of GCC that the plugins were tested with.
m4_define([REZZAN_NEWEST_GCC], [15])

# REZZAN_COMPILER_PATH(VARIABLE, COMMAND)
# ---------------------------------------
# Substitute for VARIABLE the absolute name of the compiler in COMMAND,
# which may also hold a launcher such as ccache, and options.
AC_DEFUN([REZZAN_COMPILER_PATH],
[for rezzan_word in $2; do
  AS_CASE([$rezzan_word], [-*], [break])
  $1=`command -v "$rezzan_word"`
done
dnl Behind our wrappers, a link to ccache would not see all that they add.
rezzan_save_IFS=$IFS
IFS=$PATH_SEPARATOR
for rezzan_dir in $PATH; do
  AS_CASE([`readlink -f "$$1"`], [*/ccache],
    [test ! -x "$rezzan_dir/`basename "$$1"`" || $1=$rezzan_dir/`basename "$$1"`])
done
IFS=$rezzan_save_IFS
AS_CASE([$$1], [/*], [], [$1=$ac_pwd/$$1])
AC_SUBST([$1])])

# REZZAN_GCC
# ----------
# Find the C and C++ compilers and their plugin headers.  Substitute
# REZZAN_CC, REZZAN_CXX, GCC_VERSION, GCC_MAJOR, PLUGIN_CPPFLAGS and
# gccplugindir.
AC_DEFUN([REZZAN_GCC],
[AC_REQUIRE([_REZZAN_HAVE_GCC])dnl
AC_REQUIRE([AC_PROG_CC])dnl
AC_REQUIRE([AC_PROG_CXX])dnl
AC_MSG_CHECKING([for the version of GCC])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if !defined __GNUC__ || defined __clang__ || __GNUC__ < 12
# error
#endif
int gcc;]])], [],
  [AC_MSG_ERROR([ReZZan is a plugin for GCC 12 or later, which $CC is not;
set CC and CXX, or install the Debian packages gcc and g++])])
AC_SUBST([GCC_VERSION], [`$CC -dumpfullversion`])
AC_SUBST([GCC_MAJOR], [${GCC_VERSION%%.*}])
AC_MSG_RESULT([$GCC_VERSION])
AS_IF([test "$GCC_MAJOR" -gt REZZAN_NEWEST_GCC],
  [AC_MSG_WARN([ReZZan is tested with GCC 12 to ]REZZAN_NEWEST_GCC[; with GCC $GCC_MAJOR it may
report correct code or miss errors, so run "make check" and "make check-gcc"])])
AS_IF([test "`$CXX -dumpfullversion 2>/dev/null`" != "$GCC_VERSION"],
  [AC_MSG_ERROR([$CXX is not the C++ compiler of GCC $GCC_VERSION;
install the Debian package g++-$GCC_MAJOR and set CXX=g++-$GCC_MAJOR])])
REZZAN_COMPILER_PATH([REZZAN_CC], [$CC])
REZZAN_COMPILER_PATH([REZZAN_CXX], [$CXX])

rezzan_plugin_dir=`$CC -print-file-name=plugin`
AC_SUBST([PLUGIN_CPPFLAGS], ["-isystem $rezzan_plugin_dir/include -fno-rtti \
-DREZZAN_NEWEST_GCC=]REZZAN_NEWEST_GCC["])
AC_LANG_PUSH([C++])
rezzan_save_CPPFLAGS=$CPPFLAGS
CPPFLAGS="$CPPFLAGS $PLUGIN_CPPFLAGS"
AC_MSG_CHECKING([for GCC's plugin headers])
AS_IF([test -f "$rezzan_plugin_dir/include/gcc-plugin.h"],
  [AC_MSG_RESULT([$rezzan_plugin_dir/include])],
  [AC_MSG_RESULT([no])
   REZZAN_MISSING([gcc-plugin.h], [gcc-$GCC_MAJOR-plugin-dev])])
AC_CHECK_HEADER([gmp.h], [], [REZZAN_MISSING([gmp.h], [libgmp-dev])], [ ])
CPPFLAGS=$rezzan_save_CPPFLAGS
AC_LANG_POP([C++])

AC_ARG_WITH([gcc-plugin-dir],
  [AS_HELP_STRING([--with-gcc-plugin-dir@<:@=DIR@:>@],
    [link the plugin into DIR, by default GCC's own plugin directory, so
     that -fplugin=rezzan finds it (the default with --prefix=/usr)])], [],
  [AS_CASE([$prefix], [/usr | /usr/], [with_gcc_plugin_dir=yes],
     [with_gcc_plugin_dir=no])])
AS_CASE([$with_gcc_plugin_dir],
  [yes], [gccplugindir=$rezzan_plugin_dir],
  [no], [gccplugindir=],
  [gccplugindir=$with_gcc_plugin_dir])
AC_SUBST([gccplugindir])
AM_CONDITIONAL([LINK_INTO_GCC], [test -n "$gccplugindir"])])

# _REZZAN_HAVE_GCC
# ----------------
# Name the package for a missing compiler, which Autoconf would not.
AC_DEFUN([_REZZAN_HAVE_GCC],
[AS_IF([test -z "$CC" && ! command -v gcc >/dev/null],
  [REZZAN_MISSING([gcc], [gcc])])
AS_IF([test -z "$CXX" && ! command -v g++ >/dev/null],
  [REZZAN_MISSING([g++], [g++])])])
