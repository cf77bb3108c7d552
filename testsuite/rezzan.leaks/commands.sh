#!/bin/sh
# What turns the search on, and the tools that it works under.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"
require gdb

export ASAN_OPTIONS=symbolize=0
leak='SUMMARY: ReZZanSanitizer: 731 byte\(s\) leaked in 1 allocation'

# compile COMPILER OBJECT: build the program's one file.
compile ()
{
  "$1" -O2 -g -I"$top_srcdir/testsuite/include" -c "${srcdir:?}/sandbox.aux.c" -o "$2"
}

compile rezzan-gcc checked.o
rezzan-gcc checked.o -o usual
rezzan-gcc checked.o -fsanitize=address -o seeking
check_no_output 'it is off by default' leak ./usual leak
for variable in REZZAN_OPTIONS ASAN_OPTIONS LSAN_OPTIONS; do
  check_fails "$variable turns it on" "$leak" \
    env $variable=detect_leaks=1:symbolize=0 ./usual leak
done
check_fails 'so does a flag in the link' "$leak" ./seeking leak
check_no_output 'what a thread holds is no leak' leak ./seeking

# AFL++ 4.21 sets this whenever the user has set ASAN_OPTIONS.
made_up=exitcode=23:fast_unwind_on_malloc=0:print_suppressions=0
made_up=$made_up:detect_leaks=1:malloc_context_size=30:
check_no_output "AFL++'s own LSAN_OPTIONS do not turn it on" leak \
  env __AFL_SHM_ID=0 LSAN_OPTIONS=$made_up ./usual leak

printf '\357\273\277# Known.\r\n\r\n  leak:sandbox.aux \r\n' > 'known leaks'
check_output 'a file of suppressions is read' '1 +731 sandbox.aux$' \
  env LSAN_OPTIONS="suppressions='known leaks'" ./seeking leak
check_output "so is ASan's file beside it" '1 +731 sandbox.aux$' \
  env ASAN_OPTIONS="suppressions='known leaks'" \
  LSAN_OPTIONS=suppressions=/dev/null ./seeking leak
check_fails 'a missing file is named' absent.supp \
  env LSAN_OPTIONS=suppressions=absent.supp ./seeking leak

debug ()
{
  gdb -nx -batch -return-child-result -ex run --args "$@"
}
check_output 'under gdb, a sound program ends' 'exited normally' debug ./seeking
check_fails 'under gdb, a leak is found' "$leak" debug ./seeking leak

compile "${PLAIN_CC:?}" plain.o
"$PLAIN_CC" plain.o -o plain
check_no_output 'rezzan-run does not look unasked' leak rezzan-run ./plain leak
export REZZAN_OPTIONS=detect_leaks=1
check_no_output 'rezzan-run finds no false leak' leak rezzan-run ./plain
check_fails 'rezzan-run finds a leak' "$leak" rezzan-run ./plain leak

cat > own.c <<'EOF'
#include <stddef.h>
void *__libc_malloc (size_t);
void *malloc (size_t size) { return __libc_malloc (size); }
EOF
rezzan-gcc checked.o own.c -o own
check_output "a program's own malloc gets a message" \
  'cannot look for leaks: the program has its own malloc' ./own
