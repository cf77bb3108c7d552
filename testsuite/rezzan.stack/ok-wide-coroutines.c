/* In the wide layout, a coroutine on the thread's own stack keeps its variables
   while it is suspended, however it switches.  The compiler cannot see which
   functions yield, as all switches go through pointers.  */
/* { dg-additional-options "-fplugin-arg-rezzan-layout=wide -U_FORTIFY_SOURCE" } */
/* { dg-run "longjmp" } */
/* { dg-run "builtin" } */
/* { dg-run "swapcontext" } */
/* { dg-run "setcontext" } */
/* { dg-run "overflow" -output "BEFORE" -report "stack-buffer-overflow" } */

#include <alloca.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include "test.h"

#define CASE __attribute__ ((noipa)) static

union context
{
  jmp_buf jump;
  void *builtin[5];
  ucontext_t whole;
};

static union context scheduler, suspended;
static bool overflow;

/* Each of these saves its context in FROM.  Then it calls START, or if that is
   null, goes to TO.  */

CASE void
by_longjmp (union context *from, union context *to, void (*start) (void))
{
  if (!_setjmp (from->jump))
    start ? start () : _longjmp (to->jump, 1);
}

CASE void
jump (union context *to)
{
  __builtin_longjmp (to->builtin, 1);
}

CASE void
by_builtin (union context *from, union context *to, void (*start) (void))
{
  if (!__builtin_setjmp (from->builtin))
    start ? start () : jump (to);
}

CASE void
by_setcontext (union context *from, union context *to, void (*start) (void))
{
  volatile bool back = false;
  getcontext (&from->whole);
  if (back)
    return;
  back = true;
  start ? start () : (void) setcontext (&to->whole);
}

CASE void
by_swapcontext (union context *from, union context *to, void (*start) (void))
{
  if (start)
    by_setcontext (from, to, start);
  else
    swapcontext (&from->whole, &to->whole);
}

static __typeof__ (by_longjmp) *volatile transfer = by_longjmp;

/* Yield from DEPTH frames further down.  */

CASE void
descend (int depth)
{
  int mine[4] = { depth };
  int *pointer = hide (mine);
  if (depth)
    descend (depth - 1);
  else
    transfer (&suspended, &scheduler, NULL);
  assert (pointer[0] == depth);
  if (overflow)
    {
      before ();
      exit (pointer[4]);
    }
}

/* Run the coroutine well below the frames of the scheduler's callees.  */

CASE void
coroutine (void)
{
  hide (alloca (1 << 18));
  descend (3);
  descend (400);
  exit (0);
}

CASE void
other (void)
{
  int mine[4] = { -1 };
  hide (mine);
}

int
main (int argc, char **argv)
{
  const char *mode = argv[argc - 1];
  overflow = strcmp (mode, "overflow") == 0;
  if (strcmp (mode, "builtin") == 0)
    transfer = by_builtin;
  else if (strcmp (mode, "swapcontext") == 0)
    transfer = by_swapcontext;
  else if (strcmp (mode, "setcontext") == 0)
    transfer = by_setcontext;

  for (transfer (&scheduler, NULL, coroutine);;
       transfer (&scheduler, &suspended, NULL))
    for (int i = 0; i < 1000; i++)
      other ();
}
