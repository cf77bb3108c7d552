#!/bin/sh
# Executables hold the runtime, and libraries work in any program.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"

check 'a library has no undefined symbol' \
  rezzan-gcc -shared -fPIC -Wl,--no-undefined poke.c -o libpoke.so
check 'a checked program links it' builds_checked rezzan-gcc main.c ./libpoke.so
check 'a plain program links it' plain_link main.c ./libpoke.so
check 'and runs' ./a.out 12

check_output 'a linker that ignores its run path finds the runtime' \
  "rpath-link $top_builddir/libzzan" rezzan-gcc -### main.c ./libpoke.so

check 'a checked loader' rezzan-gcc "$srcdir/load.aux.c" -o load
check_no_output 'it needs no more libraries' 'NEEDED.*(zzan|stdc|gcc_s)' \
  readelf -d load
check 'what it loads is checked' good_and_bad ./load ./libpoke.so
check 'a library in C++' rezzan-g++ -shared -fPIC mismatch.cc -o libmismatch.so
check_fails 'it gets our operator new' alloc-dealloc-mismatch \
  ./load ./libmismatch.so 1

check 'a loader with --exclude-libs' \
  rezzan-gcc "$srcdir/load.aux.c" -Wl,--exclude-libs,ALL -o load
check 'it still exports the runtime' good_and_bad ./load ./libpoke.so

check 'a plain loader' "$PLAIN_CC" "$srcdir/load.aux.c" -o load
check 'it runs the library' ./load ./libpoke.so 12

rezzan-gcc -c main.c
check -static-libstdc++ rezzan-g++ -static-libstdc++ main.o mismatch.cc
check_fails 'operator new is ours then too' alloc-dealloc-mismatch ./a.out 1

rezzan-gcc -c "$srcdir/own.aux.c" -o own.o
ar rc libown.a own.o
check 'an archive defines a wrapped function' rezzan-gcc main.o poke.c libown.a
check_output 'and its definition wins' 'own atoi' ./a.out 13

check_no_output "the runtime's own names are private" ' [A-Z] (zzan|backtrace)_' \
  nm "$top_builddir/tools/wrappers/libzzan.o"

echo '{ local: *; };' > hide.map
rezzan-g++ -c "$srcdir/bad-alloc.aux.cc" -o bad-alloc.o
for options in '' --rezzan-shared -Wl,--version-script=hide.map -static; do
  # shellcheck disable=SC2086 # The options are words.
  rm -f a.out && rezzan-g++ -static-libstdc++ bad-alloc.o $options
  check "-static-libstdc++ $options: operator new throws" ./a.out
done
check '-static-libstdc++ in a link of C' builds_checked \
  rezzan-gcc -static-libstdc++ main.o poke.c
