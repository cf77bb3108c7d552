#!/bin/sh
# A program may use for its own ends the names that C does not reserve,
# wherever it defines them.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"
require ar

variables='err warn error glob backtrace ftime sincos crypt xdr_int'
functions="$variables wordexp posix_spawn gethostbyname ether_aton getpass
  tempnam setbuffer capget sem_open argp_parse"

# Each function is given a pointer that libc's would find fault with.
for name in $functions; do
  echo "double $name (char *, double, char *);" >> functions.h
  echo "double $name (char *a, double b, char *c) { return b + (a == c); }" \
    >> functions.c
  echo "if ($name (end, 2, end) != 3) return 1;" >> functions-uses.h
done
for name in $variables; do
  echo "extern int $name;" >> variables.h
  echo "int $name; int set_$name (void) { return $name = 7; }" >> variables.c
  echo "int set_$name (void);" >> variables.h
  echo "if (set_$name () != $name++) return 1;" >> variables-uses.h
done

# works KIND ARGUMENT...: link the uses of KIND with the arguments, and run.
works ()
{
  cat > main.c <<EOF
#include "$1.h"
int
main (void)
{
  char *volatile end = (char *) __builtin_malloc (8) + 8;
#include "$1-uses.h"
  return !end;
}
EOF
  shift
  rezzan-gcc -w main.c "$@" -o main && ./main
}

for kind in functions variables; do
  # shellcheck disable=SC2086 # The compiler may be several words.
  ${PLAIN_CC:?} -w -fcommon -fPIC -c $kind.c \
    && $PLAIN_CC -shared $kind.o -o lib$kind.so && ar rc $kind.a $kind.o
  check "$kind in the executable" works $kind $kind.c
  check "$kind with -flto" works $kind -O2 -flto $kind.c
  check "$kind in a plain object" works $kind $kind.o
  check "$kind in an archive" works $kind $kind.a
  check "$kind in a shared library" works $kind "$PWD/lib$kind.so"
  check "$kind in a shared library, with no PIE" \
    works $kind -fno-pie -no-pie "$PWD/lib$kind.so"
done

# shellcheck disable=SC2086
$PLAIN_CC -shared functions.o -Wl,--hash-style=sysv -o libsysv.so
check "functions in a library with only DT_HASH" \
  works functions "$PWD/libsysv.so"

# Another library's header may be a system header too.
mkdir system
cat > system/other.h <<'EOF'
int err (int, const char *);
int warn (void *, const char *, ...);
int error (const char *, ...);
int glob (const char *, void *, void *, char *);
int backtrace (char *, int);
int backtrace_symbols (void *);
int ftime (char *);
int lgamma_r (char *, char *);
EOF
sed -n 's/^int \([a-z_]*\) .*/int \1 (void) { return 0; }/p' system/other.h \
  > other.c
cat > other-uses.h <<'EOF'
err (0, end), warn (end, ""), error ("%p%p", end, end), glob ("", 0, 0, end);
backtrace (end, 1), backtrace_symbols (end), ftime (end), lgamma_r (end, end);
EOF
$PLAIN_CC -w -c other.c
for level in -O0 -O2 -flto; do
  check "functions in a system header, with $level" \
    works other -isystem system $level other.o
done
