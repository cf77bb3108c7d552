#!/bin/sh
# A static program is checked as a dynamic one is.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"
require ld.gold ld.lld ld.mold

rezzan-gcc -O2 -g -w -I"$top_srcdir/testsuite/include" \
  -c "$srcdir/static.aux.c" -o static.o
rezzan-gcc -c main.c poke.c "$srcdir/own.aux.c"
ar rc libown.a own.aux.o
mkdir tmp

# checks_all OPTION...: link static.o so.  It must run, and have each error
# reported.
checks_all ()
{
  TMPDIR=tmp rezzan-gcc static.o -Wl,--fatal-warnings "$@" || return
  ! readelf -l a.out | grep INTERP && ./a.out || return
  for mode in heap:heap stack:stack global:global tls:global strcpy:heap \
    sprintf:heap rare:heap "libc's block:heap"; do
    REZZAN_OPTIONS=symbolize=0 ./a.out "${mode%:*}" 2>&1 \
      | grep "ERROR: .* ${mode#*:}-buffer-overflow" || return
  done
}

plain_static_pie_runs ()
{
  echo 'int main (void) { return 0; }' | plain_link -static-pie -xc - && ./a.out
}

# Mold would return while its child still has the program open for writing.
for options in -static-pie '-static -fuse-ld=gold' \
  '-static -fuse-ld=mold -Wl,--no-fork' \
  '-static-pie -fuse-ld=lld -Wl,--gc-sections' \
  '--static -fsanitize=address -pthread -lc -lm'; do
  case $options in
    -static-pie*)
      if ! plain_static_pie_runs; then
	echo "UNSUPPORTED: $options (a plain static PIE does not start)"
	continue
      fi ;;
  esac
  # shellcheck disable=SC2086 # The options are words.
  check "$options" checks_all $options
done
check_output 'a report has the stack of the allocation' 'in main .*static.aux.c' \
  sh -c './a.out heap 2>&1 | sed "1,/allocated by/d"'
check_fails 'a leak is found' 'leak of .* in (9|10) object' ./a.out leak
check_no_output 'the copy of libc.a is removed' . ls tmp

for option in -flto '-fuse-ld=mold -Wl,--no-fork'; do
  # shellcheck disable=SC2086 # The options are words.
  check "C++, $option" rezzan-g++ -static -O2 $option main.o mismatch.cc
  check_fails "operator new is ours, $option" alloc-dealloc-mismatch ./a.out 1
done

check 'an archive defines a wrapped function' \
  rezzan-gcc -static main.o poke.o libown.a
check_output 'and its definition wins' 'own atoi' ./a.out 13

check 'for the fuzzer' builds_checked afl-rezzan-gcc -static main.c poke.c
check_output 'which gets coverage' '^0*[1-9]' \
  afl-showmap -q -o /dev/stdout -- ./a.out 12

rezzan-gcc -static main.o poke.o -l:libc.a
check_output 'libc.a by name gets a message' 'heap is not checked' ./a.out 13
