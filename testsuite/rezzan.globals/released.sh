#!/bin/sh
# An object of the first release, whose constructor the linker keeps, does not
# stand in the way of the checks that came later.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

released=$top_srcdir/testsuite/rezzan.process/abi-1.aux.s
echo 'char *use (char *p) { return p; }' > use.c
echo 'char released_global[11];' > larger.c
echo 'int main (void) { return 0; }' > main.c
echo 'extern int late; volatile int early = late;' > early.cc
echo 'extern "C" int rand (); int late = rand ();' > late.cc

two_definitions ()
{
  rezzan-gcc -shared -fPIC "$released" use.c -o libold.so &&
    rezzan-gcc -shared -fPIC larger.c -o libnew.so &&
    rezzan-gcc main.c -Wl,--no-as-needed ./libold.so ./libnew.so -o odr && ./odr
}

check_fails "its global has a second definition" "size=10 'released_global'" \
  two_definitions
check "it links before new objects" rezzan-gcc "$released" use.c main.c early.cc \
  late.cc -o order
check "they run" ./order
check_fails "their order is checked" initialization-order-fiasco \
  env ASAN_OPTIONS=check_initialization_order=1 ./order
