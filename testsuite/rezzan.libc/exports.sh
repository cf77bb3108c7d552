#!/bin/sh
# Every wrapper must stand for a function that libc has.  Another would
# pass a configure script's link test, and have nothing to call.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"
require nm

nm "${top_builddir:?}"/libzzan/entry/libc/*.o \
  | awk '$2 == "W" { print $3 }' | sort -u > ours
nm -D --defined-only "$(${PLAIN_CC:?} -print-file-name=libc.so.6)" \
  | sed -n 's/.* \(.*\)@@.*/\1/p' | sort -u > theirs

check "the wrappers are listed" grep -qx memcpy ours
check_no_output "libc has each function that is wrapped" . comm -23 ours theirs

# These guard no buffer, or belong to the jumps.
grep '_chk$' theirs | grep -vx -e __fdelt_chk -e __longjmp_chk > fortified
check_no_output "each fortified function is wrapped" . comm -13 ours fortified
