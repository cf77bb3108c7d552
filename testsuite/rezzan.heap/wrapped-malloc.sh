#!/bin/sh
# A program may wrap any part of the malloc family, in either usual way.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

# Build with the command $1, WRAPPED $2 and BY_NAME $3.
build ()
{
  $1 -O1 -Wall -Wextra -Werror -I"$top_srcdir/testsuite/include" \
    -DWRAPPED="$2" -DBY_NAME="$3" "${srcdir:?}/wrapped-malloc.aux.c" -o program
}

for pair in 1:0 1:15 2:0 4:0 4:15 8:0 8:15 9:0 9:15 9:1 13:0 15:0 15:15 15:2; do
  build rezzan-gcc "${pair%:*}" "${pair#*:}"
  check "checked, $pair" ./program
  build "rezzan-gcc --rezzan-shared" "${pair%:*}" "${pair#*:}"
  check_fails "shared runtime, $pair: the heap is still ours" double-free \
    ./program twice
  build "${PLAIN_CC:?}" "${pair%:*}" "${pair#*:}"
  check "preloaded, $pair" rezzan-run ./program
  check_fails "preloaded, $pair: the heap is still ours" double-free \
    rezzan-run ./program twice
done

build rezzan-gcc 15 0
check_output "a fuzzer is told that the heap is not checked" \
  'heap is not checked.*--rezzan-shared' env __AFL_SHM_ID=1 ./program
