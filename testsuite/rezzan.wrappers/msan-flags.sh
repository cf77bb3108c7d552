#!/bin/sh
# The wrappers take MemorySanitizer's options, and REZZAN_DEEP.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.wrappers/common.aux.sh
. "${srcdir:?}/common.aux.sh"

msan=-fsanitize=memory
asan=-fsanitize=address

# asks_for COMMAND...: print what the object that it compiles asks of the
# runtime, by the bits of enum rezzan_unit_flags, and any message.
asks_for ()
{
  rm -f t.o
  env "$@" -c poke.c -o t.o 2>&1 || return
  objcopy -O binary -j rezzan_units t.o units
  flags=$(od -An -N1 -tu1 units)
  for flag in 1:checks 4:wide 8:leaks 16:uninit 32:bounds; do
    [ $((${flags:-0} & ${flag%:*})) = 0 ] || printf +%s "${flag#*:}"
  done
  echo .
}

echo $msan > msan.rsp
while read -r wanted command; do
  # shellcheck disable=SC2086 # The command is words.
  check "$command" test "$(asks_for $command)" = "$wanted"
done <<EOF
+checks+uninit. rezzan-gcc $msan
+checks+uninit. afl-rezzan-gcc @msan.rsp
+checks+leaks+uninit. rezzan-gcc -fsanitize=undefined,memory,address
+checks+leaks+uninit. afl-rezzan-gcc $asan $msan,fuzzer-no-link
+checks+uninit. AFL_USE_MSAN=1 rezzan-gcc
+checks+leaks+uninit. AFL_USE_MSAN=1 AFL_USE_ASAN=1 afl-rezzan-gcc
+checks. AFL_USE_MSAN=0 afl-rezzan-gcc
+checks. AFL_USE_MSAN= afl-rezzan-gcc
+checks. AFL_USE_MSAN=1 afl-rezzan-gcc -fno-sanitize=memory
+checks. rezzan-gcc $msan -fno-sanitize=all
+checks+uninit. rezzan-gcc -fno-sanitize=memory $msan
+checks+uninit. rezzan-gcc $asan,memory -fno-sanitize=address
+checks+uninit. rezzan-gcc $msan -fsanitize-memory-track-origins -fsanitize-memory-track-origins=2 -fno-sanitize-memory-track-origins -fsanitize-recover=memory
+checks+uninit. rezzan-gcc $msan -fsanitize-memory-param-retval -fno-sanitize-memory-param-retval -fno-sanitize-memory-use-after-dtor
+checks+uninit. rezzan-gcc $msan -stdlib=libc++ -Wno-error=vla-cxx-extension
+checks+wide+uninit+bounds. REZZAN_DEEP=1 rezzan-gcc
+checks+wide+uninit+bounds. REZZAN_DEEP=1 afl-rezzan-gcc
+checks+wide+uninit+bounds. REZZAN_DEEP=1 $PLAIN_CC -fplugin=$top_builddir/gcc-plugin/.libs/rezzan.so
+checks+wide+bounds. REZZAN_DEEP=1 rezzan-gcc -fno-sanitize=memory
+checks+uninit+bounds. REZZAN_DEEP=1 rezzan-gcc -fplugin-arg-rezzan-layout=compact
+checks. REZZAN_DEEP=0 rezzan-gcc
+checks. REZZAN_DEEP= rezzan-gcc
. REZZAN_DEEP=1 REZZAN_DISABLED=1 rezzan-gcc
EOF

check_fails 'a bad REZZAN_DEEP' 'REZZAN_DEEP.* must be .*0.* or .*1.*, not .*yes' \
  asks_for REZZAN_DEEP=yes rezzan-gcc
check_fails 'a bad level of origins' 'error: .*origins=3.* must be 0, 1 or 2' \
  asks_for rezzan-gcc $msan -fsanitize-memory-track-origins=3
check_output 'what is not served gets a warning' 'warning: .*after-dtor' \
  asks_for rezzan-gcc $msan -fsanitize-memory-use-after-dtor
check_output "as do LLVM's own options" 'warning: .*-mllvm -msan-keep-going' \
  asks_for rezzan-gcc $msan -mllvm -msan-keep-going=1
check_output 'and a build without ReZZan' 'warning: .*memory.* not made' \
  asks_for REZZAN_DISABLED=1 rezzan-gcc $msan

check_output 'its macro is defined' __SANITIZE_MEMORY__ \
  rezzan-gcc $msan -dM -E poke.c
check_no_output 'and only then' __SANITIZE_MEMORY__ rezzan-gcc -dM -E poke.c

check 'the other checks stay' builds_checked afl-rezzan-gcc $msan main.c poke.c
# afl-fuzz would take a program's own exit status of 86 or 23 for a crash.
check_no_output 'afl-fuzz sees no other sanitizer' '__[alm]san_init' \
  strings -a a.out
check 'in a static link too' builds_checked rezzan-gcc -static $msan main.c poke.c
