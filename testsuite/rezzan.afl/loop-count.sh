#!/bin/sh
# How many inputs one process of a harness runs.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.afl/afl.aux.sh
. "${srcdir:?}/afl.aux.sh"

check 'the driver links ahead of a program that has its own main' \
  cc "$top_builddir/afl-glue/afl/libAFLDriver.a" "$srcdir/loop-count.aux.c" \
  -o harness

mkdir inputs
for text in a bb ccc; do
  printf %s $text > inputs/$text
done

# calls ARGUMENT...: print how often the process had been called, at each call
# on the inputs; and then the sum of their sizes.
calls ()
{
  rm -f calls clean
  afl-showmap -q -t 10000 -i inputs -o maps -- ./harness "$@" >&2 || return
  echo "$(cut -d' ' -f1 calls | xargs)," \
    "$(cut -d' ' -f2 calls | sort -u | xargs)"
}

check_output 'a process warms up, and runs every input' '^1 2 3 4, 1 2 3$' calls
check_output 'a lone number is a count' '^1 2 3 4, 1 2 3$' calls 2147483647
check_output 'so is one with a dash' '^1 2 3 1 2, 1 2 3$' calls -2
check 'the cleanup follows the last' test -f clean
check_output 'a stray argument hides no input' ', 1 2 3$' calls inputs/a
check_output 'with 1, each input runs once on a clean state' '^1 1 1, 1 2 3$' \
  calls 1
check 'and is followed by the cleanup' test -f clean
export AFL_FUZZER_LOOPCOUNT=1
check_output 'the variable ranks above the argument' '^1 1 1, 1 2 3$' calls 9
check_output 'and lets a replay run every input' 'Running: inputs/ccc' \
  ./harness inputs
unset AFL_FUZZER_LOOPCOUNT

check_fails 'a count of 0 is refused' 'loop count is .0., not a' ./harness -0
touch 7
check_output 'a file to replay may have a number for a name' '^Running: 7' \
  ./harness 7
