#!/bin/sh
# The wrappers take AddressSanitizer's options, GCC's and Clang's.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"

asan=-fsanitize=address
key=-fplugin-arg-rezzan
rezzan-gcc -c main.c poke.c

# replaces_asan COMMAND...: it makes an a.out that is ours and seeks leaks.
replaces_asan ()
{
  builds_checked "$@" && ! readelf -d a.out | grep 'lib[al]san' && seeks_leaks a.out
}

for options in $asan -fsanitize=leak -fsanitize=undefined,address,leak -lasan \
  '-l asan' -Wl,-lasan,-O1 "$("$PLAIN_CC" -print-file-name=libasan.so)" \
  "$asan -static-libasan -fsanitize-recover=address" "$asan -O2 -flto"; do
  # shellcheck disable=SC2086 # The options are words.
  check "$options" replaces_asan rezzan-gcc main.o poke.c $options
done
check 'at the link alone' replaces_asan rezzan-gcc $asan main.o poke.o
rezzan-gcc $asan -c main.c -o asan.o
check 'at a compilation alone' replaces_asan rezzan-gcc asan.o poke.o
rezzan-gcc main.o poke.o
check_fails 'without it no leaks are sought' ' 1' seeks_leaks a.out
for command in rezzan-gcc afl-rezzan-g++; do
  for variable in AFL_USE_ASAN AFL_USE_LSAN; do
    check "$variable, $command" replaces_asan env $variable=1 $command main.o poke.o
  done
done
check 'afl-rezzan-gcc' replaces_asan afl-rezzan-gcc $asan,fuzzer-no-link main.o poke.c
check -shared-libasan replaces_asan rezzan-gcc $asan -shared-libasan main.o poke.o
check_output 'it links the shared runtime' 'NEEDED.*libzzan' readelf -d a.out

# So scripts preload the runtime, for a checked library in a plain program.
rezzan-gcc $asan -shared -fPIC poke.c -o libpoke.so
plain_link main.c ./libpoke.so
for command in rezzan-gcc afl-rezzan-gcc; do
  runtime=$($command -print-file-name=libasan.so)
  check "the runtime's name, $command" good_and_bad env LD_PRELOAD="$runtime" ./a.out
done
check 'which a link may name too' replaces_asan rezzan-gcc $asan main.o poke.o "$runtime"
check_output 'disabled, that is the real one' 'libasan.so$' \
  env REZZAN_DISABLED=1 rezzan-gcc -print-file-name=libasan.so

cp poke.c "it's a \$name.c"
printf '%s\r\n' "'-fsanitize=address'" '-gline-tables-only' > inner.rsp
printf '%s\n' "main.o @inner.rsp \"it's a\"\\ '\$name.c'" > outer.rsp
check 'in a response file' replaces_asan rezzan-gcc @outer.rsp

echo 'int main (int n) { volatile int i = __INT_MAX__; i += n; }' > signed.c
rezzan-gcc -w $asan,undefined signed.c
check_output 'UBSan stays' 'signed integer overflow' ./a.out
rezzan-gcc -w $asan,undefined -fsanitize-trap=undefined signed.c
check_output 'it may trap' '^ILL$' sh -c './a.out 2> /dev/null; kill -l $?'
rezzan-gcc -w $asan,undefined -fsanitize-trap -fno-sanitize-trap=all signed.c
check_output 'or not after all' 'signed integer overflow' ./a.out

check 'turned off for one file' builds_unchecked \
  rezzan-gcc $asan -fno-sanitize=address main.o poke.c
rezzan-gcc $asan -fno-sanitize=address -c poke.c -o plain.o
check_no_output 'which then needs no runtime' rezzan_ nm plain.o
echo fun:poke > 'a list'
check "Clang's ignore list" builds_unchecked \
  rezzan-gcc $asan '-fsanitize-ignorelist=a list' main.o poke.c

# given OPTION...: print the options that the compiler proper gets.
given ()
{
  rezzan-gcc -### "$@" -c poke.c 2>&1 | grep /cc1
}

while read -r verdict wanted options; do
  # shellcheck disable=SC2086 # The options are words.
  case $verdict in
    has) check_output "$options" "$wanted" given $options ;;
    lacks) check_no_output "$options" "$wanted" given $options ;;
  esac
done <<EOF
has $key-scope=0 $asan -fno-sanitize-address-use-after-scope
has $key-stack=0 $asan --param asan-stack=0
has $key-globals=0 $asan -mllvm -asan-globals=0
has $key-layout=wide $asan -fsanitize-address-use-after-return=always
has $key-ignorelist=x $asan -fsanitize-blacklist=x
lacks ignorelist $asan -fsanitize-ignorelist=x -fno-sanitize-ignorelist
has $key-checks=0 $asan -fno-sanitize=all
has $key-checks=0 $asan -fno-sanitize=address -fno-sanitize=address
has $key-stack=0 --param asan-stack=0 $asan
lacks checks=0 -fno-sanitize=all
lacks checks=0 -fno-sanitize=address
lacks checks=0 -fsanitize=leak -fno-sanitize=address
lacks (stack|globals)=0 --param asan-stack=0 --param=asan-globals=0
lacks scope -fno-sanitize-address-use-after-scope
lacks stdlib|vla-cxx -gline-tables-only -stdlib=libc++ -Wno-error=vla-cxx-extension -fsanitize=null
lacks checks=0 -fno-sanitize=address $asan
lacks odr|dead $asan -fsanitize-address-use-odr-indicator -fsanitize-address-globals-dead-stripping
has sanitize=bounds,null.*recover=null -fsanitize=array-bounds,function,null -fno-sanitize-recover=function,null
lacks leaks -MD -MT $asan
EOF

name=unsigned-integer-overflow
check_output "$name gets a warning" "warning: .*$name.* not made" \
  rezzan-gcc $asan,$name -c poke.c -o t.o
check_fails thread 'cannot be combined.*thread' \
  rezzan-gcc -fsanitize=thread -c poke.c -o t.o
check_fails 'fuzzer without coverage' 'needs afl-rezzan-gcc' \
  rezzan-gcc $asan,fuzzer poke.o

REZZAN_DISABLED=1 rezzan-gcc $asan -gline-tables-only \
  -fsanitize-address-use-odr-indicator -c poke.c -o t.o
check_output 'disabled, it is the real one' __asan_report nm t.o

# As OSS-Fuzz's base image sets them.
flags="-O1 -fno-omit-frame-pointer -gline-tables-only
  -Wno-error=enum-constexpr-conversion -Wno-error=incompatible-function-pointer-types
  -Wno-error=int-conversion -Wno-error=deprecated-declarations
  -Wno-error=implicit-function-declaration -Wno-error=implicit-int
  -Wno-error=unknown-warning-option -Wno-error=vla-cxx-extension
  -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION $asan
  -fsanitize-address-use-after-scope -fsanitize=fuzzer-no-link"
cat > harness.cc <<\EOF
extern "C" void poke (int);
extern "C" int
LLVMFuzzerTestOneInput (const unsigned char *, unsigned long size)
{
  poke (size);
  return 0;
}
EOF
printf %12s '' > ./12
printf %13s '' > ./13
# shellcheck disable=SC2086 # The flags are words.
{
  check_no_output "OSS-Fuzz's CFLAGS" . afl-rezzan-gcc $flags -c poke.c -o t.o
  check_no_output "OSS-Fuzz's CXXFLAGS" . \
    afl-rezzan-g++ $flags -stdlib=libc++ harness.cc t.o -fsanitize=fuzzer
}
check 'the fuzzer is checked' good_and_bad ./a.out
echo "harness.cc t.o $asan,fuzzer" > fuzzer.rsp
check 'so it is from a response file' builds_checked afl-rezzan-g++ @fuzzer.rsp
