#!/bin/sh
# The demonstration finds its bugs.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.afl/afl.aux.sh
. "${srcdir:?}/afl.aux.sh"

# A newcomer has none of our commands in PATH.
check_output 'the demonstration triages one bug' 'crash.*, 1 bug$' \
  env PATH="$(getconf PATH)" "$top_builddir/demo/run-demo"
cp last-output shown
check 'it shows the report' \
  grep -q 'SUMMARY: ReZZanSanitizer: heap-buffer-overflow .* in parse_string' shown
check 'the audit finds the other' \
  grep -q '^Bug 1: use-of-uninitialized-value at .* in parse_line' shown
check_output 'and no more' '^[0-9]+ inputs?, 1 bug$' tail -n 1 shown
