#!/bin/sh
# Programs that were not built for us must work the same with the runtime
# preloaded.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

runtime=${top_builddir:?}/libzzan/.libs/libzzan.so
text=$top_srcdir/libzzan/entry/libc/format.c

# same_output COMMAND...: it succeeds and prints the same both ways.
same_output ()
{
  "$@" > plain 2>&1 && LD_PRELOAD=$runtime "$@" > preloaded 2>&1 \
    && diff plain preloaded
}

check sort same_output sort -f "$text"
check sed same_output sed -E 's/([a-z]+)_([a-z]+)/\2.\1/g' "$text"
# shellcheck disable=SC2016 # The dollar is awk's.
check awk same_output awk '{ printf "%5d %-20.9s %g\n", NR, $1, NF / 3 }' "$text"
check ls same_output ls -lRn "$top_srcdir/libzzan/entry/libc"
# shellcheck disable=SC2086 # The compiler may be several words.
check gcc same_output ${PLAIN_CC:?} -O1 -S -o - -I"$top_srcdir/libzzan" "$text"
check python same_output "${PYTHON:?}" -m calendar 2026
