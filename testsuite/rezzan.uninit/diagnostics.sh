#!/bin/sh
# What the compiler says, and does not say, about uninitialized values.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

compile ()
{
  source=$1
  shift
  echo "$source" | rezzan-gcc -O2 -Wall -Wextra "$@" -S -x c - -o -
}

check_output "a variable that is never set still gets its warning" \
  'is used uninitialized' compile 'int f (void) { int v; return v; }' -fsanitize=memory
check "declarations in a switch get none" compile \
  'void g (int *); void f (int c) { switch (c) { int a; case 1: g (&a); break;
   int b; case 2: g (&b); } }' -fsanitize=memory -Werror
check "a declaration does not fall through" compile \
  'int f (int c) { switch (c) { case 1: { int j; } case 2: { return 1; int k; }
   case 3: return 2; } return 0; }' -fsanitize=memory -Werror -Wno-unused
check_output "a statement before one still does" 'may fall through' compile \
  'int f (int c) { switch (c) { case 1: { c++; int j; } case 2: c++; } return c; }' \
  -fsanitize=memory
cat > tasks.cc <<EOF
struct counter { int limit; void run (); };
void counter::run ()
{
#pragma omp parallel
#pragma omp taskloop firstprivate (limit)
  for (int i = 0; i < limit; i++)
    limit++;
}
EOF
check "a taskloop may be bounded by a private member" \
  rezzan-g++ -fsanitize=memory -fopenmp -c tasks.cc
check "the attributes are known without the check too" compile \
  '__attribute__ ((no_sanitize ("memory"), no_sanitize_memory)) void f (void) {}' -Werror
check_output "an unknown name beside ours is still named" 'misspelled.*ignored' \
  compile '__attribute__ ((no_sanitize ("memory,misspelled"))) void f (void) {}'
transaction='void g (int *) __attribute__ ((transaction_safe));
  void f (void) { __transaction_atomic { int v; g (&v); } }'
check_fails "transactions are refused" 'cannot be combined.*-fgnu-tm' \
  compile "$transaction" -fgnu-tm -fsanitize=memory
check_output "without the check, they only lose their scopes" 'note: .*use after scope' \
  compile "$transaction" -fgnu-tm

sum='int f (int *p, int n) { int s = 0, i; for (i = 0; i < n; i++) s += p[i]; return s; }'
check_no_output "a build without the check has no calls for it" '_(use|unset|witness|infect)\b' \
  compile "$sum"
check_output "a sum uses its pointer and its count, and no more" '^2$' \
  sh -c "echo '$sum' | rezzan-gcc -O2 -fsanitize=memory -S -x c - -o - | grep -c '_use\b'"
