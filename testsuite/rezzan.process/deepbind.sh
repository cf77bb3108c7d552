#!/bin/sh
# A checked library that is loaded with RTLD_DEEPBIND starts the runtime in libzzan.so,
# which must keep the executable's key.

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cat > count.c <<\END
long
NAME (const char *p, long n)
{
  for (; n != 0 && *p != 1; n--)
    p++;
  return n;
}
END
cat > main.c <<\END
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

typedef long counter (const char *, long);
counter own;

__attribute__ ((noipa)) static long
count_local (counter *count, long n)
{
  char local[40];
  return count (memset (local, 'a', sizeof local), n);
}

int
main (int argc, char **argv)
{
  if (argc != 4 || !dlopen ("./first.so", RTLD_NOW))
    return 2;
  counter *deep = dlsym (dlopen ("./deep.so", RTLD_NOW | RTLD_DEEPBIND), "deep");
  counter *count = strcmp (argv[1], "own") == 0 ? own : deep;
  if (strcmp (argv[2], "stack") == 0)
    return count_local (count, atoi (argv[3]));
  return count (memset (malloc (40), 'a', 40), atoi (argv[3]));
}
END

for name in first deep; do
  check "$name.so builds" rezzan-gcc -O2 -fPIC -shared -DNAME=$name count.c -o $name.so
done
check "the program builds" rezzan-gcc -O2 -DNAME=own main.c count.c -o t
for code in own deep; do
  for place in heap stack; do
    check "$code code may read all of an object on the $place" ./t $code $place 40
    check_fails "$code code may read no more on the $place" "$place-buffer-overflow" \
      ./t $code $place 41
  done
done
