#!/bin/sh
# On request, an initializer may not use a global that another unit has yet to
# initialize; or with strict_init_order, that another unit initializes at all.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

sources=${srcdir:?}/order
plain=check_initialization_order=1
strict=$plain:strict_init_order=1
error='ERROR: ReZZanSanitizer: initialization-order-fiasco'

# Build with the options given.  The user comes first in `early'.
build ()
{
  rezzan-g++ "$@" -c "$sources/user.cc" "$sources/provider.cc" &&
    rezzan-g++ "$@" user.o provider.o -o early &&
    rezzan-g++ "$@" provider.o user.o -o late || return
  # Link-time optimization may reverse the order.
  USE=order ./early || { mv early swapped && mv late early && mv swapped late; }
}

# Run PROGRAM with OPTIONS, for USE.
run ()
{
  ASAN_OPTIONS=$2 USE=$3 "./$1"
}

echo 'extern "C" int rand (); int plugged = rand ();' > plugin.cc
check "a library builds" rezzan-g++ -shared -fPIC plugin.cc -o libplugin.so

for level in -O0 '-O2 -flto' -O2; do
  # shellcheck disable=SC2086
  check "$level: it builds" build -fchecking $level
  check "$level: correct uses" run early $plain none
  check "$level: correct uses, strictly" run late $strict none
  check "$level: nothing by default" run early '' computed
  check "$level: a lucky order" run late $plain computed
  check_fails "$level: a read" "$error" run early $plain computed
  check_fails "$level: a static variable" \
    "inside of global variable 'hidden' defined in '.*provider.cc:" \
    run early $plain private
  check_fails "$level: a lucky order, strictly" "$error" run late $strict private
done

check_fails "a write" 'WRITE of size 4' run early $plain member
check_fails "an element" "inside of global variable 'record'" \
  run early $plain element
check_fails "an array of numbers" "$error" run early $plain numbers
check_fails "an array of aggregates" "$error" run early $plain listed
check_fails "a crash in unchecked code" 'Hint: .*initialization-order-fiasco' \
  run early $plain crash
check_fails "a library call" "$error" run early $plain library
check_fails "after a library's initializer" "$error" run early $plain open
check_fails "strict_init_order alone" "$error" run late strict_init_order=1 computed
check "an unchecked write stays" run early $plain unchecked
check "another thread" run late $strict thread
check "destructors after exit" run late $strict exit

# Build the provider with the ignore list ENTRY, and run for USE.
exempt ()
{
  echo "$1" > list
  rezzan-g++ -fsanitize-ignorelist=list user.o "$sources/provider.cc" -o early &&
    run early $plain "$2"
}

check "an exempt global" exempt global:computed=init computed
check_fails "only that is" "$error" run early $plain private
check "an exempt type" exempt type:made=init member
check "an exempt file" exempt 'src:*provider.cc=init' private
check "exempt functions" exempt 'fun:*' none
