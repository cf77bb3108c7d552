/* Functions that are exempt, by an attribute or by exempt.txt.  */

#include <setjmp.h>
#include <stdarg.h>
#include "cases.h"

#define EXEMPT __attribute__ ((no_sanitize ("memory")))
#define TESTS(name) name (long v) { if (v & 64) sink++; else hide (0); }

struct large { long words[5]; };

EXEMPT static void TESTS (by_name)
EXEMPT __attribute__ ((always_inline)) static inline void TESTS (inlined)
__attribute__ ((no_sanitize_memory)) static void TESTS (by_attribute)
__attribute__ ((no_sanitize ("undefined,memory", "thread"))) static void TESTS (among_others)
__attribute__ ((no_sanitize_address)) static void TESTS (from_addresses)
__attribute__ ((no_sanitize ("undefined"))) static void TESTS (from_another)
static void TESTS (listed)
static void TESTS (listed_for_memory)
static void TESTS (listed_for_addresses)
OPAQUE static void TESTS (checked)

GOOD (each_exemption)
{
  by_name (unset ());
  inlined (unset ());
  by_attribute (unset ());
  among_others (unset ());
  from_addresses (unset ());
  listed (unset ());
  listed_for_memory (unset ());
}

BAD (other_attribute) { before (); from_another (unset ()); }
BAD (other_section) { before (); listed_for_addresses (unset ()); }

BAD (after_inlining)
{
  long v = unset ();
  inlined (v);
  before ();
  checked (v);
}

OPAQUE static void checks_both (long *p, struct large l) { checked (*p + l.words[4]); }
OPAQUE static int is_magic (long v) { return v == 42; }

EXEMPT static long loads (long *p) { return *p; }
EXEMPT static long double loads_real (long double *p) { return *p; }
EXEMPT static void copies (struct large *to, struct large *from) { *to = *from; }
EXEMPT static struct large returns (struct large *from) { return *from; }
EXEMPT static void lends (struct large *l) { long own; checks_both (&own, *l); }
EXEMPT static int asks (long (*get) (void)) { return is_magic (get ()); }
EXEMPT static int compares (void *p, size_t n) { return memcmp (p, "12345678", n) < 0; }

EXEMPT static long
takes_any (int count, ...)
{
  va_list list;
  va_start (list, count);
  long v = va_arg (list, long);
  va_end (list);
  return v;
}

EXEMPT static long
may_be_jumped_to (void)
{
  jmp_buf place;
  return setjmp (place) ? 0 : unset ();
}

GOOD (values_count_as_set)
{
  struct large from, to;
  long double real;
  hide (&from);
  checked (loads (from.words));
  checked (loads_real (hide (&real)) > 1);
  copies (&to, &from);
  checked (to.words[3]);
  checked (returns (&from).words[2]);
  lends (&from);
  checked (takes_any (1, unset ()));
  checked (may_be_jumped_to ());
  if (asks (unset))
    sink++;
  checked (compares (&from, one * 8));
}

/* These cannot call the runtime.  */

static int chosen (void) { return 3; }
static int (*resolve (void)) (void) { return one ? chosen : 0; }
static int indirect (void) __attribute__ ((ifunc ("resolve")));
__attribute__ ((naked)) static int bare (void) { __asm__ ("mov $4, %eax; ret"); }

GOOD (untouched)
{
  assert (indirect () == 3 && bare () == 4);
}
