#!/bin/sh
# Under AFL++, the inputs that leak crash, and no others do.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.afl/afl.aux.sh
. "${top_srcdir:?}/testsuite/rezzan.afl/afl.aux.sh"
require afl-fuzz

# build PROGRAM OPTION...
build ()
{
  program=$1
  shift
  cc -O2 -I"$top_srcdir/testsuite/include" "${srcdir:?}/target.aux.c" \
    -o "$program" "$@"
}

# crashes WANTED INPUTS COMMAND...: of the INPUTS, a byte each, those in WANTED
# crash as afl-fuzz tries its seeds.  It runs each several times.
crashes ()
{
  wanted=$1 inputs=$2
  shift 2
  rm -rf seeds findings
  mkdir seeds
  for byte in $inputs; do
    printf %s "$byte" > "seeds/$byte"
  done
  fuzz findings 1 -- "$@" || return
  found=$(awk '/Attempting dry run/ { sub (/.*orig:/, ""); seed = substr ($0, 1, 1) }
	       /results in a crash/ { print seed }' fuzz.log | sort | xargs)
  echo "these crash: $found"
  test "$found" = "$wanted"
}

build once
build loop -DLOOP
build large -DLOOP -DOLD_BLOCKS=50000
build harness -DHARNESS -fsanitize=fuzzer
AFL_USE_LSAN=1 build explicit -DLOOP -DEXPLICIT

check 'no input crashes by default' crashes '' 'a L' ./loop
check '__AFL_LEAK_CHECK needs no option' crashes 'L T' 'a b L T' ./explicit

export REZZAN_OPTIONS=detect_leaks=1:rewind=0
check 'with a fork for each input' crashes 'D L S' 'a D G L M S U' ./once
REZZAN_OPTIONS=detect_leaks=1
check 'with rewinding' crashes 'D K L S' 'a b D G K L M S U' ./once
check 'in a loop' crashes 'K L S' 'a b c G K L S' ./loop
check "nor do the loop's dead variables" crashes R 'a R' ./loop 1
check 'a guard page from mmap' crashes '' 'a M' ./loop
check 'dead frames hide nothing' crashes T 'a T' ./loop
check 'a dropped pointer in a loop' crashes 'D' 'a D' ./loop
check 'in a loop with a large heap' crashes 'L S' 'a b D L S' ./large
check 'in a harness' crashes 'L S' 'a b L S' ./harness

printf 'leak:%s\n' known_leak set_up first_use > known
export LSAN_OPTIONS=symbolize=0:suppressions=known
check 'with suppressions' crashes L 'a K L' ./once

# last_replayed FILE...: name the last that the harness runs.
last_replayed ()
{
  ./harness "$@" 2>&1 | grep '^Running' | tail -n 1
}
check_output 'a replay stops at the input that leaks' seeds/L \
  last_replayed seeds/K seeds/L seeds/a
