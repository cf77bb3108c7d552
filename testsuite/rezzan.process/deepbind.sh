#!/bin/sh
# A checked library that is loaded with RTLD_DEEPBIND starts the runtime in libzzan.so,
# which must keep the executable's key, and judge that library's own objects.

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
