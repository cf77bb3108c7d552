#!/bin/sh
# UBSan's library has functions of the same names as ours.  Each tool still
# keeps its own log.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cat > both.c <<'END'
#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <stdlib.h>
static void last_words (void) { fputs ("last words\n", stderr); }
int main (int argc, char **argv)
{
  __sanitizer_set_death_callback (last_words);
  volatile int sum = argc + 0x7fffffff;
  char *volatile block = malloc (1);
  return block[1];
}
END

check "it builds" rezzan-gcc -fsanitize=undefined both.c -o both
export ASAN_OPTIONS=log_path=ours:symbolize=0
export UBSAN_OPTIONS=log_path=theirs:print_summary=1
check_fails "both report" 'last words' ./both
check "UBSan's log has its summary" grep -q 'SUMMARY: Undefined' theirs.*
check "our log has our report" grep -q heap-buffer-overflow ours.*
check_no_output "our log has no more" 'Undefined|runtime error' cat ours.*

unset ASAN_OPTIONS
export UBSAN_OPTIONS=halt_on_error=1
check_fails "UBSan calls the death callback" 'last words' ./both

unset UBSAN_OPTIONS
check "it builds with UBSan's archive" \
  rezzan-gcc -fsanitize=undefined -static-libubsan both.c -o both
check_fails "that reports too" 'SUMMARY: ReZZanSanitizer: heap-buf' ./both
