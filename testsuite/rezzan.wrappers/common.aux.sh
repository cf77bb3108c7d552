#!/bin/sh
# What the wrappers' tests share.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cp "$srcdir"/project/* .

# good_and_bad COMMAND...: it passes with the index 12, and not with 13.
good_and_bad ()
{
  "$@" 12 && "$@" 13 2>&1 | grep 'ReZZanSanitizer: heap-buffer-overflow'
}

# builds_checked COMMAND...: it makes an a.out that is checked.
builds_checked ()
{
  rm -f a.out && "$@" && good_and_bad ./a.out
}

# builds_unchecked COMMAND...: it makes an a.out that lets the index 13 by.
builds_unchecked ()
{
  rm -f a.out && "$@" && ./a.out 13
}

# seeks_leaks PROGRAM: one of its units has REZZAN_UNIT_LEAKS.
seeks_leaks ()
{
  objcopy -O binary -j rezzan_units "$1" units && od -An -tu1 units \
    && od -An -tu1 units | grep -Eqw '8|9'
}

# check_project SYSTEM: judge the programs that SYSTEM built of project/.
check_project ()
{
  check "$1: C is checked" good_and_bad ./c
  check "$1: C++ is checked" good_and_bad ./cxx
  check_fails "$1: operator new is ours" alloc-dealloc-mismatch ./cxx 1
}
