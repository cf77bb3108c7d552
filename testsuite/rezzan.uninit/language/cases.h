/* Many cases in one program, which runs those that its arguments name.

   A BAD case must be reported, after it has called `before'.  Comments mark the
   line of the use and that of the origin, where those are checked.  A GOOD case
   must pass.  */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

#define OPAQUE __attribute__ ((noipa))
#define BAD(name) CASE (bad_##name)
#define GOOD(name) CASE (good_##name)
#define CASE(name)							\
  static void name (void);						\
  __attribute__ ((constructor)) static void				\
  add_##name (void)							\
  {									\
    names[case_count] = #name;						\
    cases[case_count++] = name;						\
  }									\
  OPAQUE static void name (void)

static const char *names[128];
static void (*cases[128]) (void);
static int case_count;

static volatile int zero, one = 1;
static volatile long sink;

/* Return an unset number.  */

OPAQUE static long
unset (void)
{
  long fresh;
  hide (&fresh);
  return fresh;
}

int
main (int argc, char **argv)
{
  for (int i = 1; i < argc; i++)
    for (int j = 0; j < case_count; j++)
      if (strcmp (argv[i], names[j]) == 0)
	{
	  cases[j] ();
	  printf ("%s passed\n", names[j]);
	}
  return strcmp (argv[argc - 1], "bad_status") == 0 ? (int) unset () : 0;
}
