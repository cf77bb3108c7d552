// In the wide layout, no way out of a frame leaks its place in the fake stack:
// a use after return is still caught after many of each.
// { dg-levels "-O0 -O2" }
// { dg-additional-options "-fplugin-arg-rezzan-layout=wide -pthread" }

#include <pthread.h>
#include <setjmp.h>
#include <string.h>
#include "test.h"

static jmp_buf env;

__attribute__ ((noipa)) static void *
descend (int depth, void (*leave) ())
{
  int mine[5] = { depth };
  hide (mine);
  if (depth)
    descend (depth - 1, leave);
  else
    leave ();
  assert (mine[0] == depth);
  return hide (mine);
}

static void stay () {}

static void *
thread_body (void *)
{
  return descend (300, [] { pthread_exit (NULL); });
}

int
main (int argc, char **argv)
{
  const char *mode = argv[argc - 1];
  for (volatile int i = 0; i < 200; i = i + 1)
    if (strcmp (mode, "jump") == 0)
      {
	if (!setjmp (env))
	  descend (20, [] { longjmp (env, 1); });
      }
    else if (strcmp (mode, "far-jump") == 0)
      {
	if (i == 0 && !setjmp (env))
	  descend (1000, [] { longjmp (env, 1); });
      }
    else if (strcmp (mode, "throw") == 0)
      try
	{
	  descend (20, [] { throw 1; });
	}
      catch (int)
	{
	}
    else if (strcmp (mode, "threads") == 0)
      {
	pthread_t thread;
	pthread_create (&thread, NULL, thread_body, NULL);
	pthread_join (thread, NULL);
      }
    else if (i == 0)
      descend (15000, stay);

  volatile int *gone = static_cast<int *> (descend (0, stay));
  before ();
  return gone[1];
}

// { dg-run "jump" -output "BEFORE" -report "stack-use-after-return.*'mine'" }
// { dg-run "far-jump" -output "BEFORE" -report "stack-use-after-return.*'mine'" }
// { dg-run "throw" -output "BEFORE" -report "stack-use-after-return.*'mine'" }
// { dg-run "threads" -output "BEFORE" -report "stack-use-after-return.*'mine'" }
// { dg-run "deep" -output "BEFORE" -report "stack-use-after-return.*'mine'" }
