#!/bin/sh
# Commands that a package's rules may run, each of which must work.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

set -ex
mkdir odd && cd odd

# has SECTION: a.out runs, and has it.
has ()
{
  ./a.out && readelf -SW a.out | grep -q "$1"
}

echo 'int main (void) { return 0; }' > main.c
gcc -c main.c
for options in '-Xlinker -s' '-Xlinker -z -Xlinker now -Xlinker --strip-debug' \
  -Wl,-O1,-s '-Wl,--strip-all,--as-needed -Wl,-S' '--static -s'; do
  # shellcheck disable=SC2086 # The options are words.
  gcc $options main.o
  has debug_line
  has rezzan_units
done
test -z "$(readelf -l a.out | sed -n /INTERP/p)"
folder="/a \$b \"c"
gcc "-Wl,-s,-rpath,$folder,-S" main.o
# Some compilers add a folder of their own.
readelf -d a.out | grep -F -e "[$folder]" -e "[$folder:"

cat > bare.c <<\EOF
int status[2];
void
_start (void)
{
  asm volatile ("syscall" : : "a" (60), "D" (status[status[1]]));
}
EOF
gcc -c bare.c -o checked.o
gcc -c -nostdlib bare.c -o plain.o
for options in -nostdlib '-nostdlib -static' -nostartfiles; do
  for input in bare.c:text plain.o:text checked.o:rezzan_units; do
    # shellcheck disable=SC2086 # The options are words.
    gcc $options "${input%:*}"
    has "${input#*:}"
  done
done
gcc -nodefaultlibs main.o -lc
has rezzan_units

gcc -shared -fPIC -nostdlib main.c -lc -o library.so
readelf -SW library.so | grep -q rezzan_units

echo 'int answer (void);' > api.h
gcc api.h
test -s api.h.gch
cd .. && rm -r odd
