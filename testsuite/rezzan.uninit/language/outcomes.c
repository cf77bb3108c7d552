/* Results that are the same for a value and its complement, wherever they go.  */

#include <stdarg.h>
#include "cases.h"

struct record { _Bool found; unsigned spare : 1, large : 1; };
static int is_zero;

/* STATEMENT uses what it has computed from V, an unset number.  */
#define USE(name, statement)			\
  BAD (name)					\
  {						\
    int v = unset ();				\
    before ();					\
    statement;					\
  }

OPAQUE static int is_magic (int v) { return v == 42; }
OPAQUE static void check (int ok) { if (ok) sink++; } /* use of passed */
OPAQUE static void check_if (int wanted, int ok) { if (wanted) check (ok); }

OPAQUE static void
check_all (int count, ...)
{
  va_list list;
  va_start (list, count);
  while (count--)
    check (va_arg (list, int));
  va_end (list);
}

OPAQUE static void
classify (struct record *r, int v)
{
  r->found = v == 42;
  r->large = v > 0x7fffff00;
  is_zero = !v;
}

USE (passed, check (v == 42))
USE (passed_on, check_if (one, is_magic (v)))
USE (passed_as_truth, check ((_Bool) v))
USE (passed_indirectly, ((void (*) (int)) hide (check)) (v != 0))
USE (passed_in_list, check_all (2, 0, v == 42))
USE (and, if (one & (v == 42)) sink++)
USE (or, if ((v == 7) | (v == 42)) sink++)
USE (member, struct record r; classify (&r, v); if (r.found) sink++)
USE (bit_field, struct record r; classify (&r, v); if (r.large) sink++)
USE (global, struct record r; classify (&r, v); if (is_zero) sink++)
USE (divisor, sink = 100 / (one + is_magic (v)))
USE (length, memset (&is_zero, 0, is_magic (v)))
USE (parity, if (__builtin_parity (v)) sink++)
USE (quotient, volatile int bit = v & 1; sink = bit / 3; if (sink) sink++)
USE (overflow, if (__builtin_add_overflow_p (v, 1, 0)) sink++)
USE (truncation, volatile int whole = (v & 1) * 0.5; if (whole) sink++)

BAD (remainder)
{
  volatile unsigned multiple = (unset () & 1) * 3;
  before ();
  if (multiple % 3)
    sink++;
}

BAD (counted)
{
  char text[40], *p = hide (text);
  memset (p, 'a', 20);
  memset (p + 21, 'a', 19);
  int lines = 0;
  for (int i = 0; i < 40; i++)
    lines += p[i] == '\n';
  before ();
  if (lines)
    sink++;
}

GOOD (never_tested)
{
  int v = unset ();
  check_if (zero, v == 42);
  check_all (1, 0, is_magic (v));
  sink = v % 3 + __builtin_parity (v);
}

GOOD (decided_by_the_other_side)
{
  int v = unset ();
  assert (!(zero & (v == 42)) && (one | is_magic (v)) && !(is_magic (v) * zero));
}

GOOD (overwritten)
{
  struct record r;
  classify (&r, unset ());
  r.spare = one;
  assert (r.spare);
  memset (hide (&r), 0, sizeof r);
  assert (!r.found && !r.large);
}

GOOD (set_and_frequent)
{
  struct record r;
  for (int i = 0; i < 1000; i++)
    {
      classify (&r, i);
      assert (r.found == (i == 42) && !r.large && is_zero == !i);
    }
}
