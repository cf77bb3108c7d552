#!/bin/sh
# The driver for libFuzzer harnesses.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.afl/afl.aux.sh
. "${srcdir:?}/afl.aux.sh"

source=$srcdir/harness.aux.c
overread='ReZZanSanitizer: heap-buffer-overflow'

check 'build a harness' cc -O2 -fsanitize=fuzzer "$source" -o harness
seed hello
check 'fuzz it' fuzz out 200000 -- ./harness
check_output 'it is persistent, with input in shared memory' \
  'persistent shmem_testcase' statistic out/default target_mode
check_output 'set-up on first use does not make it unstable' \
  '^100.00%' statistic out/default stability
check_fails 'afl-fuzz finds the read of data[size]' "$overread" \
  replay out ./harness
check 'fuzz it by file name' fuzz by-name 200000 -- ./harness @@
check_fails 'that finds it too' "$overread" ./harness by-name/default/crashes

for size in 2 7 8 9 4096 20000; do
  head -c $size /dev/zero | tr '\0' x > long
  check_fails "data[size] is caught at $size bytes" "$overread" ./harness long
done

mkdir -p 'my corpus/inner' 'my corpus/.state'
: > 'my corpus/a'
printf 12 > 'my corpus/b %s'
printf 123 > 'my corpus/inner/c'
printf xx > 'my corpus/.state/hidden'
ln -s .. 'my corpus/inner/loop'
mkfifo 'my corpus/pipe'
sizes ()
{
  ./harness "$@" | sed -n 's/^input of //p' | xargs echo sizes
}
check_output 'folders are replayed in order' '^sizes 0 2 3 5$' \
  sizes -runs=0 'my corpus' seeds/seed
check_output 'the harness is initialized' '^initialized with seeds' \
  ./harness seeds
check_output 'and cleaned up' '^cleaned up' ./harness seeds
check_fails 'a missing input is an error' 'absent: No such file' \
  ./harness absent seeds
check_output 'the harness has help' '^Usage: ' ./harness --help
check_fails 'a bad count is refused' 'AFL_FUZZER_LOOPCOUNT is .many' \
  env AFL_FUZZER_LOOPCOUNT=many ./harness seeds
check 'afl-showmap tells inputs apart' distinct 2 ./harness a ab
check_no_output 'a rejected input has no edges' '^0*[1-9][0-9]*:' \
  map - ./harness

printf 'xylophone' > crash
check 'afl-tmin runs' afl-tmin -t 5000 -i crash -o short -- ./harness
check_output 'afl-tmin leaves two bytes' '^x.$' cat short

# As an OSS-Fuzz build script would, with the harness in an archive.
for engine in -fsanitize=fuzzer "$top_builddir/afl-glue/afl/libAFLDriver.a"; do
  check_no_output "compile for ${engine##*/}" . \
    cc -O1 -DKEEP -fsanitize=fuzzer-no-link,bounds -c "$source" -o harness.o
  check "link with ${engine##*/}" cxx -fsanitize=bounds harness.o "$engine" \
    -o keeper
done
ar rc harness.a harness.o
check 'link a harness from an archive' \
  cxx -fsanitize=bounds,fuzzer harness.a -o keeper
check 'and from one that comes before the driver' \
  cxx -fsanitize=bounds harness.a "$engine" -o keeper
check 'also if that is named by -l' \
  cxx -fsanitize=bounds harness.a -L"${engine%/*}" -lAFLDriver -o keeper
printf k > keep
check_fails 'a pointer kept from the last input is caught' \
  'ReZZanSanitizer: heap-use-after-free' ./keeper keep keep

echo 'int main (void) { return 0; }' > own.c
for stage in -c -S -M -fsyntax-only ''; do
  check_no_output "-fsanitize=fuzzer in CFLAGS is quiet with '$stage'" . \
    cc -fsanitize=fuzzer $stage own.c -o own
done
check_no_output 'a program keeps its own main' . ./own
