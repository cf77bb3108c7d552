#!/bin/sh
# The same calls get the same addresses, with stack traces or without.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

check "it builds" rezzan-gcc -O2 -I"$top_srcdir/testsuite/include" \
  "${srcdir:?}/replay.aux.c" -o replay

for layout in compact wide; do
  export REZZAN_OPTIONS="layout=$layout:quarantine_size_mb=2"
  digest=$(./replay)
  check_output "$layout: again" "^${digest:?}\$" ./replay
  check_output "$layout: with the fuzzer's settings" "^$digest\$" \
    env __AFL_SHM_ID=1 LD_BIND_NOW=1 ASAN_OPTIONS=symbolize=0:handle_segv=0 \
    ./replay
done

# A program in production gets other addresses each time.
unset REZZAN_OPTIONS
check "it builds plain" "${PLAIN_CC:?}" -O2 -I"$top_srcdir/testsuite/include" \
  "$srcdir/replay.aux.c" -o plain
digest=$(REZZAN_RANDOMIZE_HEAP=0 rezzan-run ./plain)
check "rezzan-run moves the heap" test "$({
  echo "${digest:?}"; rezzan-run ./plain; rezzan-run ./plain
} | sort -u | wc -l)" = 3
check_output "but not under a fuzzer" "^$digest\$" \
  env __AFL_SHM_ID=1 rezzan-run ./plain
