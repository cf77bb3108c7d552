#!/bin/sh
# Each of the plugin's keys has its effect, and each misuse its message.
# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

sample=$srcdir/sample.aux.c
key=-fplugin-arg-rezzan
runtime=$top_builddir/libzzan/.libs
LD_LIBRARY_PATH=$top_builddir/gcc-plugin/.libs:$runtime
export LD_LIBRARY_PATH

direct ()
{
  "$PLAIN_CC" -fplugin=rezzan.so "$@"
}

build ()
{
  rm -f t
  direct -w -O2 "$sample" -L"$runtime" -lzzan -o t "$@"
}

build
for mode in heap stack globals memset; do
  check "$mode: the last byte" ./t $mode 12
  check_fails "$mode: the padding" 'ERROR.*buffer-overflow' ./t $mode 13
done
check_fails "scope" 'ERROR.*use-after-scope' ./t scope 0
check "the attributes opt out, even where inlining would pay" ./t attribute 13
check "REZZAN_NONCE_SIZE at run time" env REZZAN_NONCE_SIZE=64 ./t heap 13

build "$key-precision= Word "
for mode in heap stack globals memset; do
  check "word, $mode: the padding" ./t $mode 15
  check_fails "word, $mode: the next word" 'ERROR.*buffer-overflow' ./t $mode 16
done

(export REZZAN_NONCE_SIZE=64; build)
check "REZZAN_NONCE_SIZE at compile time" ./t heap 13

echo 'int other (int *p) { return *p; }' > other.c
direct -c other.c "$key-precision=word"
build other.o
check_fails "byte precision beside word" 'ERROR.*overflow' ./t memset 13

for mode in stack globals scope; do
  build "$key-$mode=0"
  index=13
  [ $mode = scope ] && index=0
  check "$mode=0 is silent" ./t $mode $index
  check_fails "$mode=0 still checks the heap" 'ERROR.*heap-buffer' ./t heap 13
done

check_output "ASan's macro is defined" __SANITIZE_ADDRESS__ \
  direct -E -dM -xc /dev/null
check_no_output "but for asan-compat=0" __SANITIZE_ADDRESS__ \
  direct -E -dM -xc /dev/null "$key-asan-compat=0"

check_fails "an unknown key" 'unknown argument.*stak.*keys are.*stack' \
  build "$key-stak=0"
check_fails "a bad value" 'precision.* must be .*byte.*word.*not .*bit' \
  build "$key-precision=bit"
check_fails "no value" 'stack.* must be' build "$key-stack"
check_fails "a bad variable" 'REZZAN_NONCE_SIZE.* must be' \
  env REZZAN_NONCE_SIZE=32 "$PLAIN_CC" -fplugin=rezzan.so -c other.c
check_fails "beside ASan" 'cannot be combined.*address.*remove' \
  build -fsanitize=address
check_fails "for another target" 'only x86-64' direct -m32 -c other.c

echo 'int main (void) { return 0; }' > empty.c
check_fails "without the runtime" 'undefined reference.*__rezzan' direct empty.c

direct -w -O2 -flto -c "$sample" -o lto.o "$key-globals=0"
check_fails "-flto, linked without the plugin" 'must be linked with the plugin' \
  "$PLAIN_CC" -flto lto.o -L"$runtime" -lzzan -o t
check "-flto, linked with it" direct -O2 -flto lto.o -L"$runtime" -lzzan -o t
check_fails "-flto keeps the checks" 'ERROR.*use-after-scope' ./t scope 0
check "-flto keeps each unit's keys" ./t globals 13
check "-flto keeps the attributes" ./t attribute 13

direct -w -O2 -flto -ffat-lto-objects -c "$sample" -o fat.o
"$PLAIN_CC" -fno-lto fat.o -L"$runtime" -lzzan -o t
check_fails "a fat object is checked without LTO" 'ERROR.*overflow' ./t stack 13

for options in -fsanitize=undefined -fstack-protector-all -fcf-protection \
  -D_FORTIFY_SOURCE=2 -Os -Og -mgeneral-regs-only -ftrivial-auto-var-init=zero \
  -g3 '-save-temps -g3'
do
  # shellcheck disable=SC2086
  build -fchecking $options
  check "$options: the last byte" ./t stack 12
  check_fails "$options: the padding" 'ERROR.*stack-buffer-overflow' ./t stack 13
done

printf '#include <stdlib.h>\n#include <string.h>\n' > common.h
direct -O2 -x c-header common.h
build -Winvalid-pch -include common.h
check_fails "a precompiled header" 'ERROR.*use-after-scope' ./t scope 0

# Pose as a plugin for another release.
version=$("$PLAIN_CC" -dumpfullversion)
"$PYTHON" -c 'import sys
data = open(sys.argv[1], "rb").read()
old = sys.argv[2].encode() + b"\0"
open("stale.so", "wb").write(data.replace(old, b"9" + old[1:]))' \
  "$top_builddir/gcc-plugin/.libs/rezzan.so" "$version"
check_fails "another GCC" "built for GCC 9${version#?} .* this is GCC $version" \
  "$PLAIN_CC" -fplugin=./stale.so -c other.c
