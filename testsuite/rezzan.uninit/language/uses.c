/* Each use of a value, and what only looks like one.  */

#include <alloca.h>
#include <arpa/inet.h>
#include <ctype.h>
#include <fcntl.h>
#include <unistd.h>
#include <cpuid.h>
#include <x86intrin.h>
#include "cases.h"

static int table[256];
struct flags { unsigned a : 1, b : 1, c : 3, d : 11; };
struct option { short value; char kind, valid; };

/* STATEMENT uses V, an unset value of TYPE.  */
#define USE(name, type, statement)		\
  BAD (name)					\
  {						\
    type v = (type) unset ();			\
    before ();					\
    statement;					\
  }

OPAQUE static int is_magic (int v) { return v == 42; }
OPAQUE static _Bool forwards (int v) { return !is_magic (v); }
static inline _Bool same (int a, int b) { return a == b; }

USE (one_bit, int, if (((v & 0x100) | one) == 77) sink++)
USE (sign, int, if (v < 0) sink++)
USE (both_sides, int, if (v == (int) unset ()) sink++)
USE (switch, int, switch (v) { case 1: sink++; break; case 5: sink--; })
USE (conditional, int, sink = v == 42 ? one : zero)
USE (minimum, unsigned, sink = v < 5 ? v : 5)
USE (expected, int, if (__builtin_expect (v == 42, 0)) sink++)
USE (loop_bound, unsigned char, for (int i = 0; i < v; i++) sink++)
USE (load, int *, sink = *v)
USE (store, int *, v[one] = 1)
USE (index, unsigned char, sink = table[v])
USE (member_index, int, static struct { int a[4]; int b; } s; sink = s.a[v])
USE (atomic, int *, __atomic_fetch_add (v, 1, __ATOMIC_RELAXED))
USE (divisor, int, sink = 100 / v)
USE (modulus, unsigned, sink = 100 % v)
USE (call, long, ((void (*) (void)) v) ())
USE (goto, void *, goto *(one ? v : &&out); out: sink++)
USE (alloca_size, unsigned char, hide (alloca (v)))
USE (array_size, unsigned char, char a[v + 1]; hide (a))
USE (length, unsigned char, memset (table, 0, v))
USE (predicate, int, if (is_magic (v)) sink++)
USE (forwarded_predicate, int, if (forwards (v)) sink++)
USE (inline_predicate, int, if (same (v, 42)) sink++)
USE (outcome_as_index, int, sink = table[v == 42])
USE (printed_outcome, int, printf ("%d\n", v == 42))
USE (outcome_as_argument, int, exit (is_magic (v)))
USE (stored_outcome, int, volatile int found = v == 42; hide (0); if (found) sink++)
USE (putchar, int, putchar (v))
USE (printed_character, int, printf ("%c", v))
USE (abs, int, sink = abs (v))
USE (toupper, unsigned char, sink = toupper (v))
USE (close, int, close (v))
USE (exit, int, exit (v))
USE (short_memcmp, long, if (memcmp (&v, "RIFF", 4) == 0) sink++)
USE (short_strcmp, long, ((char *) &v)[7] = 0; if (strcmp ((char *) &v, "a") == 0) sink++)
USE (empty_string, long, if (strlen ((char *) &v) == 0) sink++)

BAD (status)
{
  before ();
}

BAD (kept_outcome)
{
  int found = 0;
  if (one)
    found = unset () == 42;
  before ();
  if (found) /* use */
    sink++;
}

BAD (first_of_two_fields)
{
  struct option o; /* origin */
  o.valid = 0;
  struct option *p = hide (&o);
  before ();
  if (p->kind == 3 && p->valid == 1) /* use */
    sink++;
}

BAD (bit_field)
{
  struct flags f;
  f.a = f.c = f.d = 1;
  before ();
  if (((struct flags *) hide (&f))->b)
    sink++;
}

BAD (late_round)
{
  int next[4];
  next[0] = 1, next[1] = 2;
  for (int i = 0;; i = ((int *) hide (next))[i] & 3)
    if (i == 2)
      before ();
}

BAD (step)
{
  long step = unset () & 3;
  for (int *p = table, i = 0; i < one + 1; i++, p += step)
    {
      sink = *p;
      if (i == 0)
	before ();
    }
}

GOOD (skipped_operands)
{
  int v = unset (), no = zero, yes = one;
  assert (!(no && v) && (yes || v) && !(no != 0 && v > 3) && !(yes == 0 && v == 0));
  assert ((yes ? 1 : v) == 1);
}

GOOD (skipped_fields)
{
  struct option o, *p = hide (&o);
  struct flags f, *q = hide (&f);
  _Alignas (8) char text[8];
  p->valid = q->c = text[0] = zero;
  assert (!(p->valid == 1 && p->kind == 3 && p->value == 9));
  assert (!(q->c == 1 && q->a && q->d == 2) && (q->c != 2 || q->b));
  assert (!(text[0] == 'a' && text[1] == 'b'));
}

GOOD (skipped_bits)
{
  unsigned v = (unset () & ~3) | one;
  assert (((v & 1) || (v & 4)) && !((v & 2) && (v & 8)));
}

GOOD (masks_that_become_comparisons)
{
  unsigned low = unset () & 0x7f;
  volatile unsigned kept = low;
  volatile unsigned char byte = low;
  unsigned v = kept;
  assert (!(byte & 0x80) && !(v & 0x80000000) && !(v & ~0x7fu) && !(v >> 7));
  assert (v / 128 == 0);
}

GOOD (unused_outcomes)
{
  int v = unset (), large = v > 9, magic = is_magic (v);
  sink = v == 42;
  sink = is_magic (v);
  if (zero && large && magic)
    abort ();
  volatile int found = v == 42;
  *(int *) hide (&found) = 0;
  assert (!found && !(zero & (v > 3)));
  assert (getpid () != 0);
}

GOOD (invariant_never_tested)
{
  int v = unset ();
  for (int i = 0; i < one * 100; i++)
    if (table[i] && v > 3)
      table[i] = table[v];
}

GOOD (arithmetic)
{
  long v = unset ();
  sink = (v * 3 + 1) / 7 + (one << (v & 7)) + __builtin_popcountl (v) + htonl (v);
  sink = (long) hide (&table[v]) + (long) __builtin_fabs (v * 0.5);
  __builtin_prefetch ((void *) v);
}

GOOD (idle_arguments)
{
  memset (table + 200, unset (), one);
  memcpy (table, (void *) unset (), zero);
  fwrite ((void *) unset (), 1, zero, stdout);
  snprintf ((char *) unset (), zero, "%d", one);
  close (open ("/dev/null", O_RDONLY, (int) unset ()));
}

GOOD (padding_of_long_double)
{
  long double v, *p = hide (&v);
  *p = one;
  assert (*(long double *) hide (p) == 1);
}

GOOD (processor)
{
  unsigned a, b, c, d, core;
  unsigned long long random = 0;
  __asm__ volatile ("rdtsc" : "=a" (a), "=d" (d));
  sink = table[a & 255] + table[__rdtsc () & 255] + table[__rdtscp (&core) & 255];
  __cpuid (1, a, b, c, d);
  if (c & bit_RDRND)
    __builtin_ia32_rdrand64_step (&random);
  sink = table[core & 255] + table[b >> 24] + table[random & 255];
}
