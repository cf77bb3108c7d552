#!/bin/sh
# An executable's runtime may lack an entry of the slow path, which libzzan.so then
# supplies.  The verdict is still the executable's, and changes no register.
# libzzan.so has not read the options, and so makes no report of its own.

. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

grep -qw avx /proc/cpuinfo || exit 77

cat > library.c <<\END
typedef float vector __attribute__ ((vector_size (32)));

float
last_after_read (const volatile char *p, float value)
{
  vector all = { value, value, value, value, value, value, value, value };
  __asm__ volatile ("" : "+x" (all));
  (void) *p;
  __asm__ volatile ("" : "+x" (all));
  return all[7];
}

void
copy (char *to, const char *from)
{
  __builtin_memcpy (to, from, 8);
}
END
cat > older.c <<\END
#include <stdio.h>
#include "rezzan-abi.h"

uint64_t REZZAN_ABI_NAME (key) = REZZAN_TAG_BITS | 0x0012345600789a00;
static int verdicts;
float last_after_read (const void *, float);
void copy (char *, const char *);

void
REZZAN_ABI_NAME (load) (const struct rezzan_global *globals,
			const struct rezzan_global *globals_end,
			const uint8_t *units, const uint8_t *units_end)
{
}

void
REZZAN_ABI_NAME (check) (const void *address, size_t size, unsigned access)
{
  verdicts++;
  __asm__ volatile ("vzeroupper");
}

int
main (void)
{
  char text[16] = "";
  copy (text, text + 1);
  float last = last_after_read (&REZZAN_ABI_NAME (key), 5);
  printf ("%d verdict, and the register holds %g\n", verdicts, last);
}
END

check "the library builds" rezzan-gcc -O2 -mavx -fPIC -shared library.c -o library.so
check "a mock of such an executable builds" \
  plain_link -O2 -I"$top_srcdir/include" older.c ./library.so -o older
check_output "its verdict keeps the vector registers" "^1 verdict, and the register holds 5$" \
  ./older
