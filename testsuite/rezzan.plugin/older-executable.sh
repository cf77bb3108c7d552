#!/bin/sh
# A library is checked even by an executable whose runtime lacks the newer entries,
# which then come from libzzan.so.

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cat > lib.c <<\END
unsigned
hash (const char *p, int n)
{
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    sum = sum * 3 + p[i];
  return sum;
}
END
cat > main.c <<\END
#include <stdlib.h>
unsigned hash (const char *, int);
int main (int argc, char **argv) { return hash (calloc (99, 1), atoi (argv[argc - 1])); }
END
echo '{ local: __rezzan_v1_suspect_*; __rezzan_v1_scan_loop; };' > older.map

check "the library builds" rezzan-gcc -O2 -fPIC -shared lib.c -o libhash.so
check "the program builds" rezzan-gcc main.c ./libhash.so -Wl,--version-script=older.map -o t
check_no_output "it exports none of them" 'suspect_|scan_loop' nm -D --defined-only t
check "a good loop passes" ./t 99
check_fails "a bad one is reported" 'heap-buffer-overflow' ./t 100
