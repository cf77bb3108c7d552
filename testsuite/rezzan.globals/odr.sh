#!/bin/sh
# Two definitions of a global are reported if the dynamic linker makes them one
# and their sizes differ, and not otherwise.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

echo 'int table[4] = { 1 }; int first (void) { return *table; }' > small.c
echo 'int table[100] = { 1 }; int second (void) { return *table; }' > large.c
echo 'int main (void) { return 0; }' > main.c
echo 'extern int table[]; int main (void) { return *table - 1; }' > user.c
cat > opener.c <<'END'
#include <dlfcn.h>
int main (int argc, char **argv)
{
  /* Each argument is g, l or c, for global, local or closed, and a library.  */
  for (int i = 1; i < argc; i++)
    {
      void *library = dlopen (argv[i] + 1,
			      RTLD_NOW | (*argv[i] == 'l' ? 0 : RTLD_GLOBAL));
      if (!library || (*argv[i] == 'c' && dlclose (library)))
	return 1;
    }
}
END
cat > names.cc <<'END'
namespace space { char text[SIZE]; inline char merged[MERGED]; }
char *use () { return space::merged; }
END
seq -f 'char many%g[SIZE];' 1000 > many.c

library ()
{
  name=$1
  shift
  rezzan-gcc -shared -fPIC "$@" -o "lib$name.so"
}

build ()
{
  rezzan-gcc -c main.c && rezzan-gcc -c -fPIC small.c large.c &&
    rezzan-gcc opener.c -o opener &&
    library small small.o && library same small.o && library large large.o
}

# Link the arguments into a program, and run it.
run ()
{
  rezzan-gcc -Wl,--no-as-needed "$@" -o program && ./program
}

# Run it with the two libraries, of which the second is built with these options.
beside_small ()
{
  library other "$@" && ./opener g./libsmall.so l./libother.so
}

with_options ()
(
  export ASAN_OPTIONS="$1"
  shift
  "$@"
)

check "the libraries build" build
check_fails "the larger place is named" \
  "size=400 'table' large.c:1:5 in ./liblarge.so" \
  run main.o ./libsmall.so ./liblarge.so
check_fails "and the smaller" "size=16 'table' small.c:1:5 in ./libsmall.so" \
  ./program
check_fails "the summary has the global" \
  "SUMMARY: ReZZanSanitizer: odr-violation: global 'table' at large.c:1:5" ./program
check "the option turns it off" with_options detect_odr_violation=0 ./program
echo 'odr_violation:^table$' > suppressions
check "so does a suppression" with_options suppressions=suppressions ./program

error='ERROR: ReZZanSanitizer: odr-violation'
check_fails "the executable has one" "$error" run main.o small.c ./liblarge.so
check_fails "the executable has a copy" "$error" \
  run user.c ./liblarge.so ./libsmall.so
check_fails "one is opened later" "$error" ./opener g./libsmall.so l./liblarge.so
check_fails "link-time optimization" "$error" beside_small -O2 -flto large.c

check "a copy alone" with_options detect_odr_violation=2 run user.c ./libsmall.so
check "one object in two modules" run main.o small.o ./libsame.so
check_fails "that is reported on request" "$error" \
  with_options detect_odr_violation=2 ./program
check "libraries that are opened apart" ./opener l./libsmall.so l./liblarge.so
check "one that was closed" \
  ./opener g./libsmall.so c./libsame.so c./libsame.so
check "one that replaces another" ./opener c./libsmall.so g./liblarge.so
check "a hidden one" beside_small -fvisibility=hidden large.c
check "a library that binds its own" beside_small -Wl,-Bsymbolic large.o
echo '{ global: second; local: *; };' > exports
check "one that is not exported" beside_small -Wl,--version-script=exports large.o
sed 's/^/__attribute__ ((weak)) /' large.c > weak.c
check "a weak one" beside_small weak.c

# Open two libraries that are built from SOURCE, the second with OPTION.
pair ()
{
  library a -DSIZE=1 -DMERGED=1 "$1" &&
    library b -w -DSIZE=1 -DMERGED=1 "$2" "$1" && ./opener g./liba.so g./libb.so
}

check_fails "a name in C++" "size=2 'space::text'" pair names.cc -DSIZE=2
echo 'odr_violation:space::text' > suppressions
check "its suppression" \
  with_options suppressions=suppressions ./opener g./liba.so g./libb.so
echo 'odr_violation:text' > suppressions
check "an inline variable" with_options \
  detect_odr_violation=2:suppressions=suppressions pair names.cc -DMERGED=1
check_fails "one of another size" "size=2 'space::merged'" pair names.cc -DMERGED=2

count_reports ()
{
  with_options halt_on_error=0:symbolize=0 pair many.c -DSIZE=2 2>&1 |
    grep -c "$error"
}

check_output "each is reported once" '^1000$' count_reports
