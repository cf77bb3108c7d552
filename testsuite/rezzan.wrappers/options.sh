#!/bin/sh
# The wrappers take the command lines that GCC takes.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"

word=-fplugin-arg-rezzan-precision=word

check 'compile and link' builds_checked rezzan-gcc main.c poke.c
check 'compile only' rezzan-gcc -Werror -c main.c poke.c
for option in -no-pie -lzzan -fplugin=rezzan.so -rdynamic -Wl,--gc-sections \
	      -Wl,-z,now -static-libgcc -s; do
  check "$option" builds_checked rezzan-gcc main.o poke.c "$option"
done
check -flto builds_checked rezzan-gcc -O2 -flto main.c poke.c
check 'an argument first' builds_unchecked rezzan-gcc $word main.o poke.c
check 'an argument last' builds_unchecked rezzan-gcc main.o poke.c $word
check_fails 'word precision still checks' heap-buffer-overflow ./a.out 16

echo "main.o poke.c $word" > arguments
check 'a response file' builds_unchecked rezzan-gcc @arguments
echo '-static main.o poke.o' > arguments
check '-static in a response file' builds_checked rezzan-gcc @arguments
check '-static without linking' rezzan-gcc -static -c main.c

check -r rezzan-gcc -r main.o poke.o -o both.o
check_output '-r leaves the runtime out' ' U malloc' nm both.o
check '-r, then link' builds_checked rezzan-gcc both.o

echo 'void _start (void) { __builtin_trap (); }' > bare.c
check_fails '-nostdlib with checked code' 'undefined reference to .__rezzan_' \
  rezzan-gcc -nostdlib bare.c -o bare
"$PLAIN_CC" -c bare.c
check '-nostdlib with plain code' rezzan-gcc -nostdlib bare.o -o bare
check_no_output '-nostdlib leaves the runtime out' 'malloc|libzzan\.so' \
  readelf -sd bare
check '-nodefaultlibs -lzzan' builds_checked \
  rezzan-gcc -nodefaultlibs main.o poke.o -lzzan -lc

echo '#include <rezzan.h>' > header.c
check_output -E 'define __SANITIZE_REZZAN__' rezzan-gcc -E -dM header.c
echo nop > code.S
check 'assembly' rezzan-gcc -c code.S
check_output -v '^gcc version' rezzan-gcc -v
check_fails 'no input' 'no input files' rezzan-gcc
check "--version starts with GCC's" test \
  "$(rezzan-gcc --version | sed 1q)" = "$("$PLAIN_CC" --version | sed 1q)"
check_output '--version has ours' '^rezzan-g\+\+ \(ReZZan' rezzan-g++ --version
check_output --help '^Usage: rezzan-g\+\+ ' rezzan-g++ --help

mkdir shims
ln -s "$(command -v rezzan-gcc)" shims/gcc
check 'as gcc in PATH' builds_checked \
  env PATH="$PWD/shims:$PATH" gcc main.o poke.o

check REZZAN_DISABLED=1 builds_unchecked \
  env REZZAN_DISABLED=1 rezzan-gcc $word main.c poke.c header.c -lzzan
check_no_output 'no runtime when disabled' 'rezzan_|zzan\.so' \
  readelf -sd a.out
for value in 0 ''; do
  check "REZZAN_DISABLED=$value" builds_checked \
    env REZZAN_DISABLED="$value" rezzan-gcc main.o poke.o
done
check_fails 'REZZAN_DISABLED=maybe' 'must be 0 or 1' \
  env REZZAN_DISABLED=maybe rezzan-gcc main.o poke.o
