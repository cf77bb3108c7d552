#!/bin/sh
# An input in shared memory arrives unaltered, and its end is guarded.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.afl/afl.aux.sh
. "${srcdir:?}/afl.aux.sh"

# Poison is made of the byte 0xf7.
mkdir inputs
"${PYTHON:?}" - > sent <<\EOF
import random
random.seed(1)
for number in range(300):
    data = bytes(random.choice([0xf7, random.randrange(256)])
                 for _ in range(random.randint(1, random.choice([20, 400]))))
    open(f"inputs/{number:03}", "wb").write(data)
    print(data.hex())
EOF
sort -u -o sent sent

# delivers PROGRAM: it sees each input, and never fails.
delivers ()
{
  rm -rf seen maps
  afl-showmap -t 10000 -i inputs -o maps -- "$1" > log 2>&1
  ! grep -a 'ERROR\|killed by' log && ! sort -u seen | comm -13 - sent | grep .
}

# catches PROGRAM: it dies of reading past the input, whatever its size.
catches ()
{
  rm -rf seen bad maps && mkdir bad
  for size in 4 7 8 9 12 13 200; do
    printf "%-${size}s" past > "bad/$size"
    printf "%$((300 - size))s" '' > "bad/$size-good"
  done
  afl-showmap -t 10000 -i bad -o maps -- "$1" > log 2>&1
  ! grep ^70617374 seen && test "$(grep -c ^2020 seen)" -ge 7
}

# gone PROGRAM: no process runs it any more.
gone ()
{
  # shellcheck disable=SC2016 # This is for the inner shell.
  timeout 20 sh -c 'while find /proc/[0-9]*/exe -lname "$0" 2> /dev/null \
		      | grep -q .; do sleep 0.1; done' "$PWD/$1"
}

source=$srcdir/input.aux.c
printf past > past
for kind in LOOP FORK TERMINATE PAD; do
  check "build $kind" cc -O2 -D$kind "$source" -o $kind
  check "$kind gets its inputs" delivers ./$kind
  check "$kind leaves no process" gone $kind
  check "$kind is stopped at their ends" catches ./$kind
  check "$kind replays a good input" sh -c "./$kind < inputs/001"
  check_fails "$kind replays the crash" use-after-poison sh -c "./$kind < past"
done

check_no_output 'build as C++, with LTO' . \
  cxx -O2 -flto -Wshadow -x c++ "$source" -o cxx
check 'that is stopped too' catches ./cxx
cat > template.cc <<\EOF
__AFL_FUZZ_INIT ();
namespace n { template <class T> T size () { return __AFL_FUZZ_TESTCASE_LEN; } }
int main () { return n::size<int> () != 4; }
EOF
check 'ask for the size in a template' cxx template.cc -o template
check 'that gives it' sh -c './template < past'
check_no_output 'AFL_NOOPT leaves it undefined' __AFL_FUZZ \
  env AFL_NOOPT=1 afl-rezzan-gcc -E -dM -x c /dev/null

export REZZAN_DISABLED=1
check 'build with no sanitizer' cc -O2 "$source" -o plain
unset REZZAN_DISABLED
check 'that gets its inputs' delivers ./plain

runtime=$(sed 's/.*"\(.*\)afl-compiler-rt.o")/\1/' \
	    "$top_builddir/afl-glue/afl/afl-compiler-rt.o")
for linker in bfd gold lld mold; do
  require ld.$linker
  check "$linker: build with AFL++'s own driver" cc -O2 -DDRIVER "$source" \
    "$runtime/libAFLDriver.a" -fuse-ld=$linker -o $linker
  check "$linker: that gets its inputs" delivers ./$linker
  check "$linker: that is stopped at their ends" catches ./$linker
  check_no_output "$linker: build with the macros" . cc -O2 "$source" \
    -fuse-ld=$linker -Wl,--gc-sections -o $linker
  check "$linker: that is stopped too" catches ./$linker
  check "$linker: it has coverage" distinct 2 ./$linker a abcde
done
