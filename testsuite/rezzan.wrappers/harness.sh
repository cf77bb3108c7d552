#!/bin/sh
# The test suite's harness lets no silent or skipped test pass for a good one.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

mkdir -p testsuite/rezzan.trial
cp -R "$top_srcdir/testsuite/lib" "$top_srcdir/testsuite/config" testsuite
echo rezzan-run-directory > testsuite/rezzan.trial/trial.exp

# outcome FILE TEXT [AWK-OPTION]...: sum up a suite with one good test, and
# the test FILE that holds TEXT.
outcome ()
{
  rm -f testsuite/rezzan.trial/*.sh testsuite/rezzan.trial/*.py
  echo 'echo PASS: good' > testsuite/rezzan.trial/good.sh
  printf '%s\n' "$2" > "testsuite/rezzan.trial/$1"
  shift 2
  cp ../site.exp .
  runtest --tool rezzan --srcdir "$PWD/testsuite" > runtest.out 2>&1
  awk "$@" -f testsuite/lib/summary.awk rezzan.sum
}

check_output 'a result counts' '^2 passed, 0 failed' outcome t.sh 'echo PASS: t'
check_fails 'a silent script fails' 't.sh .no result' outcome t.sh true
check_fails 'so does Python with no test' '^1 passed, 1 failed' outcome t.py pass
check_fails 'and a script that ends badly' 'exit status 3' \
  outcome t.sh 'echo PASS: t; exit 3'

absent=". '$top_srcdir/testsuite/lib/rezzan.sh'; require no-such-program"
check_output 'a skip gives its reason' '^UNSUPPORTED.*no-such-program' \
  outcome t.sh "$absent"
check_fails 'STRICT=1 fails it' '^FAIL: skipped.*no-such-program' \
  outcome t.sh "$absent" -v strict=1
check_output 'unless the processor is the reason' '^1 passed, 0 failed' \
  outcome t.sh 'echo the processor lacks it; exit 77' -v strict=1
