#!/bin/sh
# Run a program that is made with pairs.aux.h.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

export REZZAN_OPTIONS=symbolize=0:malloc_context_size=0:exitcode=1

# check_pairs NAME COMPILER ARGUMENT...: build the program so.  Its good forms
# get a verdict and no report, and each bad one is reported.
check_pairs ()
{
  pairs_name=$1
  shift
  rm -f pairs
  check "$pairs_name: it builds" \
    "$@" -w -g -I"$top_srcdir/testsuite/include" -o pairs
  check_no_output "$pairs_name: the good forms" ReZZan ./pairs good
  for pair in $(./pairs); do
    check_fails "$pairs_name: $pair" 'Sanitizer: use-of-uninitialized-value' \
      ./pairs "$pair"
  done
}
