#!/bin/sh
# Checks are never off without a word: not in a plain program that loads a
# checked library, nor under a fuzzer.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cat > touch.c <<'EOF'
#include <stdlib.h>
int touch (int i) { volatile char *volatile p = malloc (16); return 0 & p[i]; }
EOF
echo 'int atoi (const char *), touch (int);
int main (int c, char **v) { return touch (atoi (v[c - 1])); }' > main.c
rezzan-gcc -shared -fPIC touch.c -o libtouch.so
cp libtouch.so libagain.so
rezzan-gcc main.c ./libtouch.so -o checked
plain_link main.c ./libtouch.so -o plain

# in_python INDEX [LAUNCHER]: call both libraries from a stock interpreter.
in_python ()
{
  ${2-} "${PYTHON:?}" -c "import ctypes
for name in 'touch', 'again': ctypes.CDLL(f'./lib{name}.so').touch($1)"
}

warning="libtouch.so' is checked but the program is not.* rezzan-run"
check_output "a plain program is told" "$warning" ./plain 15
check_output "and so is an interpreter" "$warning" in_python 15
check "only once" test "$(in_python 15 2>&1 | wc -l)" = 1
check_no_output "a checked program is not" . ./checked 15
check_no_output "nor one under rezzan-run" . in_python 15 rezzan-run
check_fails "whose heap is checked" heap-buffer-overflow in_python 16 rezzan-run

# Without its output, as afl-fuzz runs a program.
unheard ()
{
  "$@" > /dev/null 2>&1
  echo "status $?"
}

for setting in ASAN_OPTIONS=halt_on_error=0 REZZAN_DISABLED=1; do
  check_output "$setting is pointed out under a fuzzer" \
    "with ${setting#ASAN_OPTIONS=}, the fuzzer will not see" \
    env __AFL_SHM_ID=1 "$setting" ./checked 16
  check_output "$setting gives way where it cannot be" 'status 134' \
    unheard env __AFL_SHM_ID=1 "$setting" ./checked 16
  check_output "$setting holds outside a fuzzer" 'status 0' \
    unheard env "$setting" ./checked 16
done

rezzan-gcc main.c touch.c -Wl,--no-eh-frame-hdr -o unindexed
check_output "a module that cannot be unwound is named" \
  "unindexed' has no index of its unwind tables" ./unindexed 15

echo 'int table[4] = { 1 };' > table.c
rezzan-gcc -shared -fPIC table.c -o libtable.so
rezzan-gcc main.c touch.c -Wl,--no-as-needed ./libtable.so -o with-table
check_no_output "a library with only data is not" 'unwind tables' ./with-table 15
