#!/bin/sh
# The manual accounts for each key of GCC 12's AddressSanitizer, and the runtime
# knows it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

echo 'int main (void) { return 0; }' > empty.c
check "it builds" rezzan-gcc empty.c -o ours
check "it builds with ASan" "${PLAIN_CC:?}" -fsanitize=address empty.c -o theirs
ASAN_OPTIONS=help=1:detect_leaks=0 ./theirs 2>&1 \
  | awk '/^\t[a-z]/ { print $1 }' > keys
check "ASan lists its keys" grep -qx handle_abort keys

# Print each key that gets more than one message, or that is unknown to the
# runtime or to the manual.  Later releases have keys that may be unknown.
misfits ()
{
  release=$("$PLAIN_CC" -dumpversion)
  while read -r key; do
    ASAN_OPTIONS="$key=''" ./ours > said 2>&1
    [ "$(wc -l < said)" -le "$(grep -c "$key" said)" ] || echo "$key"
    [ "${release%%.*}" = 12 ] || continue
    grep 'unknown key' said
    grep -qw "$key" "$top_srcdir"/doc/*.texi || echo "$key"
  done < keys
}
check_no_output "each key is accounted for" . misfits

# What afl-fuzz sets.
check_no_output "the fuzzer's settings pass quietly" . \
  env ASAN_OPTIONS="detect_odr_violation=0:abort_on_error=1:symbolize=0:\
allocator_may_return_null=1:handle_segv=0:handle_sigbus=0:handle_abort=0:\
handle_sigfpe=0:handle_sigill=0:detect_stack_use_after_return=0:\
check_initialization_order=0:detect_leaks=0:malloc_context_size=0:" ./ours

printf '\357\273\277# Figures.\r\natexit=1\r\n' > ours.options
check_output "a file is included by the program's name" 'allocations: ' \
  env ASAN_OPTIONS=include=%b.options ./ours
printf '# Figures.\ratexit=1\r' > old.options
check_output "a carriage return ends a comment" 'allocations: ' \
  env ASAN_OPTIONS=include=old.options ./ours
echo include=cycle > cycle
check_output "a cycle of files ends" 'at most 16' \
  env ASAN_OPTIONS=include=cycle ./ours
