#!/bin/sh
# A checked library that is loaded with RTLD_DEEPBIND starts the runtime in libzzan.so,
# which must keep the executable's key, and judge and free that library's own objects.

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cat > module.c <<\END
#include <stdlib.h>
#include <string.h>

typedef long counter (const char *, long);

__attribute__ ((noipa)) static long
count (const char *p, long n)
{
  for (; n != 0 && *p != 1; n--)
    p++;
  return n;
}

/* Have READ go through N bytes of an object of 40, in PLACE.  */
static long
offer (counter *read, const char *place, long n)
{
  static char global[40];
  char local[40];
  char *object = *place == 's' ? local : *place == 'g' ? global : malloc (40);
  return read (memset (object, 'a', 40), n);
}

const struct { counter *count; __typeof__ (offer) *offer; } NAME = { count, offer };
END
cat > main.c <<\END
#include <dlfcn.h>
#define NAME own
#include "module.c"

int
main (int argc, char **argv)
{
  if (argc != 6 || !dlopen (argv[1], RTLD_NOW))
    return 2;
  __typeof__ (&own) deep = dlsym (dlopen ("./deep.so", RTLD_NOW | RTLD_DEEPBIND), "deep");
  __typeof__ (&own) reader = *argv[2] == 'o' ? &own : deep;
  __typeof__ (&own) owner = *argv[3] == 'o' ? &own : deep;
  return owner->offer (reader->count, argv[4], atoi (argv[5]));
}
END

# try PROGRAM FIRST READER OWNER: once the library FIRST is open, the code of READER may
# read each of OWNER's objects to its end.
try ()
{
  for place in heap stack global; do
    check "$*: all of a $place object" "$@" $place 40
    check_fails "$*: no more of a $place object" "$place-buffer-overflow" "$@" $place 41
  done
}

for name in first deep; do
  check "$name.so builds" rezzan-gcc -O2 -fPIC -shared -DNAME=$name module.c -o $name.so
done
check "the program builds" rezzan-gcc -O2 main.c -o t
check "and does with the shared runtime" rezzan-gcc -O2 --rezzan-shared main.c -o shared

for first in ./first.so libm.so.6; do
  for module in own deep; do
    try ./t $first $module $module
  done
done
try ./t ./first.so deep own
try ./shared libm.so.6 deep own
try ./shared libm.so.6 own deep

cat > pairs.cc <<\END
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <string>

#ifdef HEADER
void *operator new (std::size_t size) { return (char *) malloc (size + HEADER) + HEADER; }
void operator delete (void *block) noexcept { free ((char *) block - HEADER); }
# if HEADER == 0
void operator delete (void *block, std::size_t) noexcept { free (block); }
# endif
#endif

static long
use (void *, const char *what, long n)
{
  char local[8], *volatile wrong = local, *text;
  if (*what == 'a')
    return (wrong = (char *) __builtin_alloca (n))[n] = 0;
  if (*what == 'l')
    free (wrong);
  int *volatile one = new int, *volatile many = new int[n];
  delete one;
  delete[] many;

  /* The C library allocates from the program's heap.  */
  assert (asprintf (&text, "%s", what) > 0 && malloc_usable_size (text) > strlen (what));
  assert ((text = (char *) realloc (text, 100)) && strcmp (text, what) == 0);
  free (text);

  /* So does the C++ library, if the program has it.  */
  if (*what == 's')
    std::string ().append (100, 'x');
  return 0;
}

extern const struct module { void *count; decltype (use) *offer; } deep = { nullptr, use };
END

# count_reports COMMAND...: print how many reports it makes if it goes on after each.
count_reports ()
{
  REZZAN_OPTIONS=halt_on_error=0 "$@" 2>&1 | grep -c ERROR:
}

# try_blocks OPTION FIRST...: the library, built with OPTION, may follow each FIRST.
try_blocks ()
{
  option=$1
  shift
  check "a C++ library builds with $option" \
    rezzan-g++ -O2 -fPIC -shared "$option" pairs.cc -o deep.so
  for first; do
    check_output "$option, after $first: it frees its blocks, and a link is suggested" \
      "'./deep.so' .* RTLD_DEEPBIND.* --rezzan-shared$" \
      env REZZAN_OPTIONS=detect_leaks=1 ./t "$first" deep deep blocks 8
  done
}

try_blocks -DHEADER=16 libm.so.6
try_blocks -DHEADER=0 ./first.so libm.so.6
check "a program with the C++ library builds" \
  rezzan-gcc -O2 main.c -Wl,--no-as-needed -lstdc++ -o cxx
for first in ./first.so libm.so.6; do
  check "after $first, free may take that library's block" ./cxx $first deep deep string 8
done
try_blocks -UHEADER ./first.so libm.so.6
check_no_output "which then needs no message" ReZZan ./shared libm.so.6 deep deep blocks 8
for first in ./first.so libm.so.6; do
  check_output "after $first, an error is reported once" '^1$' \
    count_reports ./t $first deep deep alloca 8
  check_fails "after $first, a local cannot be freed" bad-free ./t $first deep deep local 8
done

cat > apart.c <<\END
#define _GNU_SOURCE
#include <dlfcn.h>

int
main (void)
{
  return !dlmopen (LM_ID_NEWLM, "./first.so", RTLD_NOW);
}
END
check "a program that uses dlmopen builds" rezzan-gcc apart.c -o apart
check_no_output "and gets no such message" ReZZan ./apart
