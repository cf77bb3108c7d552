#!/bin/sh
# A harness's custom mutator is called.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.afl/afl.aux.sh
. "${srcdir:?}/afl.aux.sh"

check_output 'the compiler says what afl-fuzz needs' \
  'note: .*LLVMFuzzerCustomMutator.*AFL_CUSTOM_MUTATOR_LIBRARY=/' \
  cc -O1 -fsanitize=fuzzer "$srcdir/mutator.aux.c" -o harness
library=$(sed -n 's/.*LIBRARY=\(.*\.so\).*/\1/p' last-output)

check_fails 'a harness that fuzzes by itself calls it' \
  'heap-buffer-overflow' ./harness -seed=1 -max_total_time=100 -max_len=16
check_output 'within the limit on length' '^1[0-6] ' wc -c crash-*
seed no-checksum
printf other > seeds/other
check_fails 'and the crossover' 'Test unit written' \
  env CROSS=1 ./harness -seed=1 -max_total_time=100 seeds
check_fails 'an overflow in the mutator is reported' \
  'heap-buffer-overflow' env OVERRUN=1 ./harness -max_total_time=100

export AFL_CUSTOM_MUTATOR_LIBRARY="$library"
check 'afl-fuzz takes the library' fuzz out 2000000 -- ./harness
check_fails 'and finds the bug' heap-buffer-overflow replay out ./harness
check 'build a harness with no mutator' \
  cc -fsanitize=fuzzer "$srcdir/harness.aux.c" -o plain
check_fails 'the library refuses it' 'no harness with LLVMFuzzerCustomMutator' \
  afl-fuzz -E 100 -i seeds -o refused -- ./plain
