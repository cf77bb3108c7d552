/* Each way in which a local can be unset.  */

#include <alloca.h>
#include <setjmp.h>
#include "cases.h"

typedef int vector __attribute__ ((vector_size (16)));
typedef int wide_vector __attribute__ ((vector_size (64)));
struct pair { int first, second; };
struct large { long head, rest[8]; };

/* A variable in a register, which the optimizers would give its other value.  */
#define SCALAR(name, type, test)		\
  BAD (name)					\
  {						\
    type v;					\
    if (zero)					\
      v = (type) { 0 };				\
    before ();					\
    if (test)					\
      sink++;					\
  }

SCALAR (bool, _Bool, v)
SCALAR (char, char, v == 1)
SCALAR (pointer, char *, v)
SCALAR (float, float, v == 1)
SCALAR (double, double, v == 1)
SCALAR (long_double, long double, v == 1)
SCALAR (int128, __int128, v >> 64 == 1)
SCALAR (complex, _Complex double, __imag__ v == 1)
SCALAR (vector, vector, v[3] == 1)
SCALAR (wide_vector, wide_vector, v[13] == 1)

BAD (split_struct)
{
  struct pair p; /* origin */
  p.first = 1;
  if (zero)
    p.second = 2;
  before ();
  if (p.second == 2) /* use */
    sink++;
}

BAD (self_initialized)
{
  int v = v;
  before ();
  if (v == 2)
    sink++;
}

BAD (second_round)
{
  for (int i = 0; i < 2; i++)
    {
      int v[4]; /* origin */
      if (i == 0)
	v[one] = 3;
      else
	before ();
      if (((int *) hide (v))[1] == 3) /* use */
	sink++;
    }
}

BAD (declared_again)
{
  int round = 0;
 again:;
  int v;
  if (round++ == zero)
    {
      v = 1;
      goto again;
    }
  before ();
  if (v == 1)
    sink++;
}

BAD (goto_past_initializer)
{
  if (one)
    goto out;
  int v = 5; /* origin */
 out:
  before ();
  if (v == 5) /* use */
    sink++;
}

BAD (goto_into_scope)
{
  for (int i = 0; i < 2; i++)
    {
      if (i == one)
	goto inside;
      {
	char v[40] = "set";
      inside:
	if (i == 1)
	  before ();
	if (*(char *) hide (v) == 's')
	  sink++;
      }
    }
}

BAD (switch_past_declaration)
{
  for (int i = 0; i < 2; i++)
    switch (i + zero)
      {
	struct pair p;
      case 0:
	p.first = 1;
	hide (&p);
	break;
      case 1:
	before ();
	if (p.first == 1)
	  sink++;
      }
}

BAD (variable_length)
{
  int v[one + 3]; /* origin */
  v[0] = 1;
  before ();
  if (v[one] == 1) /* use */
    sink++;
}

BAD (alloca)
{
  char *v = alloca (8); /* origin */
  v[0] = 1;
  before ();
  if (v[1] == 1) /* use */
    sink++;
}

BAD (block_in_sight)
{
  int *p = malloc (sizeof *p); /* origin */
  if (zero)
    *p = 1;
  before ();
  if (*p == 1) /* use */
    sink++;
  free (p);
}

BAD (rest_of_union)
{
  union { char byte; int word; } u;
  u.byte = 1;
  before ();
  if (u.word == 1)
    sink++;
}

static inline struct pair
make_pair (int both)
{
  struct pair p; /* origin of inlined_result */
  p.first = 1;
  if (both)
    p.second = 2;
  return p;
}

BAD (inlined_result)
{
  struct pair p = make_pair (zero), q = p;
  before ();
  if (q.second == 2) /* use */
    sink++;
}

BAD (rest_of_string)
{
  char text[16];
  strcpy (text, "abc");
  before ();
  if (text[4] == 0)
    sink++;
}

BAD (sum_without_start)
{
  int sum;
  for (int i = 0; i < one * 64; i++)
    sum += i;
  before ();
  if (sum == 2016)
    sink++;
}

OPAQUE static struct large
make_large (void)
{
  struct large made; /* origin of result */
  made.head = 1;
  return made;
}

BAD (result)
{
  struct large l = { 0 };
  l = make_large ();
  before ();
  if (l.rest[3] == 0) /* use */
    sink++;
}

BAD (nested_function)
{
  int v;
  __attribute__ ((noinline)) void test (void) { if (v == 1) sink++; }
  before ();
  test ();
}

BAD (parallel_region)
{
#pragma omp parallel num_threads (1)
  {
    int v[2];
    before ();
    if (*(int *) hide (v) == 1)
      sink++;
  }
}

GOOD (value_kept_past_declaration)
{
  int round = 0;
 again:
  if (round++)
    goto after;
  int v;
  v = 7;
  goto again;
 after:
  assert (v == 7);
}

GOOD (loop_in_bypassed_scope)
{
  switch (one)
    {
      int v[2];
    case 1:
      for (int i = 0; i < 3; i++)
	if (i == zero)
	  v[one] = 7;
	else
	  assert (v[1] == 7);
    }
}

GOOD (constants)
{
  const int table[40] = { 1, 2, 3, [39] = 4 };
  const struct pair p = { one, 2 };
  char text[20] = "a";
  assert (table[one] == 2 && table[one + 5] == 0 && p.first == 1 && !text[one + 9]);
}

GOOD (setjmp)
{
  jmp_buf place;
  volatile int late;
  int early;
  early = one;
  if (setjmp (place) == 0)
    {
      late = 2;
      longjmp (place, 1);
    }
  assert (early == 1 && late == 2);
}

GOOD (halves_of_complex)
{
  _Complex float z;
  __real__ z = one;
  assert (__real__ z == 1);
}
