#!/bin/sh
# The resolver of an `ifunc' may run a counted loop, before its library's PLT or the
# runtime is relocated.

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cat > lib.c <<\END
__attribute__ ((noipa)) static unsigned
hash (const char *p, int n)
{
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    sum = sum * 3 + p[i];
  return sum;
}

static char features[100];
static int zero (void) { return 0; }
static void *resolve (void) { return hash (features, sizeof features) ? 0 : zero; }
int chosen (void) __attribute__ ((ifunc ("resolve")));
int (*pointer) (void) = chosen;
END
echo 'extern int (*pointer) (void); int main (void) { return pointer (); }' > main.c

check "the library builds" rezzan-gcc -O2 -fPIC -shared lib.c -o libchosen.so
check_output "it has a scan" scan_loop nm -D libchosen.so
for runtime in "" --rezzan-shared; do
  check "the program builds $runtime" rezzan-gcc $runtime main.c ./libchosen.so -o t
  check "it runs $runtime" ./t
done
