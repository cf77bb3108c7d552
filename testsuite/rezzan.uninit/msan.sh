#!/bin/sh
# MemorySanitizer's calls and options.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.uninit/pairs.aux.sh
. "${srcdir:?}/pairs.aux.sh"

msan=-fsanitize=memory
check_pairs calls rezzan-gcc $msan -O2 "$srcdir/msan.aux.c"
check_output 'the report names the call that poisoned' 'in case_poison ' \
  sh -c 'REZZAN_OPTIONS= ./pairs poison 2>&1 | sed "1,/poisoned it/d"'
rezzan-gcc -w -I"$top_srcdir/testsuite/include" -c "$srcdir/msan.aux.c"
check 'they link statically' rezzan-gcc -static msan.aux.o
rezzan-gcc msan.aux.o -o usual
check_no_output 'in other builds they do nothing' ReZZan ./usual poison

cat > options.c <<\EOF
#include <sanitizer/msan_interface.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef DEFAULTS
const char *__msan_default_options (void) { return "exit_code=7"; }
#endif

static void last_words (void) { fputs ("last words\n", stderr); }

int
main (int argc, char **argv)
{
  char *block = malloc (2);
  if (argc == 1)
    return block[2] = 0;
  if (*argv[1] == 't')
    return __msan_test_shadow (block, 1) + __msan_test_shadow (block, 2) + 2;
  if (*argv[1] == 'k')
    __msan_set_keep_going (1);
  __msan_set_death_callback (last_words);
  __msan_check_mem_is_initialized (block, 1);
}
EOF
rezzan-gcc -w $msan -DDEFAULTS options.c -o options
rezzan-gcc -w options.c -o usual
unset REZZAN_OPTIONS

# status SETTING... COMMAND...: print how it exits, and all else that it does.
status ()
{
  env "$@" 2>&1
  echo "status $?"
}

check_output "the program's own defaults" '^status 7$' status ./options use
check_output 'its callback' '^last words' status ./options use
check_output 'it may go on' '^status 0$' status ./options keep-going
check_output 'MSAN_OPTIONS wins over them' '^status 86$' \
  status MSAN_OPTIONS=exit_code=86 ./options use
check_output 'and ASAN_OPTIONS over that' '^status 9$' \
  status MSAN_OPTIONS=exitcode=86 ASAN_OPTIONS=exitcode=9 ./options use
check_output 'a program without uninit=1 does not read it' '^status 134$' \
  status MSAN_OPTIONS=exit_code=86 ./usual
check_no_output 'not even to complain' MSAN_OPTIONS \
  status MSAN_OPTIONS=nonsense ./usual
for key in nonsense redzone; do
  check_output "$key is no key of it" "MSAN_OPTIONS: .*unknown key '$key'" \
    status MSAN_OPTIONS=$key=64 ./options use
done
afl=exit_code=86:symbolize=0:abort_on_error=1:malloc_context_size=0
afl=$afl:allocator_may_return_null=1:msan_track_origins=0:handle_segv=0
check_no_output "afl-fuzz's settings are all known" MSAN_OPTIONS \
  status MSAN_OPTIONS=$afl ./options use
for key in report_umrs poison_in_malloc; do
  check_no_output "$key=0" ReZZan env MSAN_OPTIONS=$key=0 ./options use
done
check_output 'the other checks go on then' heap-buffer-overflow \
  status REZZAN_OPTIONS=report_umrs=0 ./options
check 'a question about the shadow gets one message' \
  test "$(./options test 2>&1 | grep -c 'no shadow')" = 1
