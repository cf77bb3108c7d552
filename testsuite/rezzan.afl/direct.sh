#!/bin/sh
# afl-gcc-fast with -fplugin=rezzan.so, and the wrappers as commands.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.afl/afl.aux.sh
. "${srcdir:?}/afl.aux.sh"

for command in afl-rezzan-gcc afl-rezzan-g++; do
  pattern=$(echo "$command" | tr + .)
  check_output "$command has help" "^Usage: $pattern " "$command" --help
  check_output "$command has a version" "^$pattern \\(ReZZan" \
    "$command" --version
  check_fails "$command needs input" 'no input files' "$command"
done

echo 'int declared (void);' > header.h
check 'a header is precompiled' cc header.h -o header.h.gch
rm header.h.gch
check 'with no name given' cc -I . -include stddef.h header.h
check 'which is beside it' test -s header.h.gch
echo 'int main (void) { return 0; }' > beside.c
check 'a header among sources still links' cc beside.c header.h -o beside
check 'and runs' ./beside
check 'under any name' cxx -x c++-header header.h -o header.pch
check "the linker's -S is not the compiler's" \
  cc -Xlinker -S "$srcdir/modes.aux.c" -o stripped
check 'so that links' ./stripped

export AFL_CC="$PLAIN_CC" LD_LIBRARY_PATH="$top_builddir/gcc-plugin/.libs"
runtime=$top_builddir/libzzan/.libs
printf Over > overflow

# try NAME COMMAND...: it builds a program with both coverage and checks.
try ()
{
  name=$1
  shift
  check "build with $name" "$@" -O2 -DBUG "$srcdir/modes.aux.c" -o program \
    -L"$runtime" -Wl,-rpath,"$runtime" -lzzan
  check "$name gives coverage" distinct 2 ./program a b
  check_fails "$name gives checks" 'ReZZanSanitizer: heap-buffer-overflow' \
    sh -c './program < overflow'
}

try 'our AFL_PATH' env AFL_PATH="$top_builddir/afl-glue/afl" \
  afl-gcc-fast -fplugin=rezzan.so

# STOCK_AFL_PATH may name a folder with AFL++'s own passes, rebuilt.
[ -z "${STOCK_AFL_PATH-}" ] || export AFL_PATH="$STOCK_AFL_PATH"
if afl-gcc-fast -c "$srcdir/modes.aux.c" 2> stock.log; then
  try "AFL++'s pass first" afl-gcc-fast -fplugin=rezzan.so
  try "AFL++'s pass last" env AFL_CC="$top_builddir/tools/wrappers/rezzan-gcc" \
    afl-gcc-fast
else
  echo "UNSUPPORTED: AFL++'s own pass, which does not load into this GCC"
fi
