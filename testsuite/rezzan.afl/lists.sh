#!/bin/sh
# AFL++'s allow and deny lists.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.afl/afl.aux.sh
. "${srcdir:?}/afl.aux.sh"

mkdir 'my src'
cat > 'my src/parts.cc' <<'EOF'
#include <stdio.h>
volatile int sink;
extern "C" __attribute__ ((noipa)) void alpha (int c) { if (c == 'a') sink = 1; }
namespace space { static inline void beta (int c) { if (c == 'b') sink = 2; } }
int main () { int c = getchar (); alpha (c); space::beta (c); }
EOF

# counted VARIABLE TEXT FLAG...: print how many counters remain when
# VARIABLE names a list of TEXT, which is a format for printf.
counted ()
{
  # shellcheck disable=SC2059
  printf "$2" > list
  variable=$1
  shift 2
  (cd 'my src' && env "$variable=../list" REZZAN_DISABLED=1 \
     afl-rezzan-g++ -O2 -S parts.cc -o ../parts.s "$@") \
    && awk '/incb/ { n++ } END { print n + 0 }' parts.s
}

# `alpha' and `beta' have two counters each, and `main' one.
allow=AFL_GCC_ALLOWLIST deny=AFL_GCC_DENYLIST
check_output 'an empty list allows all' '^5$' counted $allow '# None.\n'
check_output 'allow a function' '^2$' counted $allow 'alpha\n'
check_output 'deny a function' '^3$' counted $deny 'fun: alpha\n'
check_output 'allow one that is inlined' '^2$' counted $allow 'space::beta\n'
check_output 'deny it by its symbol' '^3$' counted $deny 'fun:_ZN5space*betaEi'
check_output 'deny a file' '^0$' counted AFL_LLVM_DENYLIST 'my src/parts.cc\n'
check_output 'allow files by a glob' '^5$' \
  counted AFL_LLVM_ALLOWLIST 'src: */p*.cc\n'
check_output 'allow another file' '^0$' counted $allow 'other.c\n'
check_output 'a list from Windows is the same' '^3$' \
  counted $allow '\357\273\277 FUN : alpha # First.\r\n\r\nmain\r\n'

for name in AFL_SAN_NO_INST AFL_LLVM_ONLY_FSRV AFL_GCC_ONLY_FSRV; do
  check_output "$name leaves no counter" '^0$' counted $name ''
done

check_fails 'a bad line is named' 'list:2: expected' \
  counted $allow 'main\r\ntype: x\n'
check_fails 'UTF-16 is refused' 'not UTF-8 text' counted $allow '\377\376a\0'
check_fails 'a missing list is an error' "absent.*$allow.*No such file" \
  env $allow=absent afl-rezzan-g++ -c 'my src/parts.cc'

echo space::beta > list
env $deny=list afl-rezzan-g++ -O2 -flto -c 'my src/parts.cc'
check 'link with -flto and no variable' cxx -O2 -flto parts.o -o parts
check 'what was denied stays so' distinct 1 ./parts b c
check 'and the rest is covered' distinct 2 ./parts a c
