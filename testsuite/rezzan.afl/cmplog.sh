#!/bin/sh
# CmpLog takes afl-fuzz past comparisons, with the sanitizer on.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/rezzan.afl/afl.aux.sh
. "${srcdir:?}/afl.aux.sh"

seed 'abcdefghijklmnopqrstuvwxyz0123456789'
overflow='ReZZanSanitizer: heap-buffer-overflow'

# solve NAME TEST FLAG...: afl-fuzz gets past TEST in a build with FLAGs.
solve ()
{
  name=$1 test=$2
  shift 2
  # The choice must outlast the variable, even with -flto.
  export AFL_CMPLOG=1
  check "compile $name" \
    cxx "$@" "-DTEST=$test" -c "$srcdir/secrets.aux.cc" -o "$name.o"
  unset AFL_CMPLOG
  check "link $name" cxx "$@" -fsanitize=fuzzer "$name.o" -o "$name"
  check "fuzz $name" fuzz "$name.out" 100000 -c "./$name" -- "./$name"
  check_fails "the overflow in $name is found" "$overflow" \
    replay "$name.out" "./$name"
}

solve magic magic_p -O2
solve magic-lto magic_p -O2 -flto
solve magic-O0 magic_p -O0
solve kinds kinds_p -O2

# Hold any release of AFL++ to the limit of 4.21.
cat > limit.c <<'EOF'
void __real___cmplog_rtn_hook_strn (char *, char *, unsigned long);
void __wrap___cmplog_rtn_hook_strn (char *a, char *b, unsigned long limit)
{
  if (limit <= 32)
    __real___cmplog_rtn_hook_strn (a, b, limit);
}
EOF
"$PLAIN_CC" -O2 -c limit.c -o hook.o
solve limit limit_p -O2 -Wl,hook.o,--wrap=__cmplog_rtn_hook_strn

cxx -O2 -DTEST=kinds_p -c "$srcdir/secrets.aux.cc" -o unlogged.o
check 'logging adds no edge' test "$(guards kinds.o)" -eq "$(guards unlogged.o)"
check_no_output 'and is there only on request' cmplog nm unlogged.o

cat > awkward.c <<'EOF'
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
typedef int vector __attribute__ ((vector_size (16)));
struct bits { unsigned narrow : 3; long wide : 40; };
int floats (float f, double d, long double l) { return f < 1 || d > f || l == d; }
int others (__int128 i, struct bits b, vector v, _Complex double z)
{ return i > 5 || b.narrow == 2 || b.wide < -7 || (v < v + v)[1] || z == 1; }
int main (void)
{
  char *page = mmap (0, 8192, PROT_READ | PROT_WRITE,
		     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect (page + 4096, 4096, PROT_NONE);
  memset (page, 'a', 4096);
  return read (0, page + 4093, 3) < 0
	 || strncmp (page + 4092, "no such beginning", 17) == 0;
}
EOF
export AFL_CMPLOG=1
for level in -O0 -O2; do
  check "comparisons of every type link at $level" cc $level awkward.c -o awkward
done
unset AFL_CMPLOG
seed abcd
check 'fuzz a comparison at the end of memory' \
  fuzz awkward.out 100 -c ./awkward -- ./awkward
check_output 'logging does not crash it' '^0$' \
  statistic awkward.out/default saved_crashes
