/* Each way out of guarded frames clears their tokens, so that the stack is
   cheap to use again, and leaves those of the frames that live on.  */
/* { dg-levels "-O0 -O2" } */
/* { dg-additional-options "-pthread" } */
/* { dg-plain-sources "residue.aux.c" } */

#include <alloca.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>
#include "test.h"

int count_tokens (const volatile uint64_t *words, int count);
int tokens_below (void);

/* The frames hold over 1000; saved registers and the few frames under the
   code that clears them may leave this many.  */
enum { DEPTH = 60, FEW = 40 };

static sigjmp_buf env;
static void *builtin_env[5];
static ucontext_t point, fiber;
static uint64_t other_stack[8192];

__attribute__ ((noipa)) static void
descend (int depth, void (*leave) (void))
{
  char a[1], b[35];
  hide (a), hide (b), hide (alloca (depth + 1));
  if (depth)
    descend (depth - 1, leave);
  else
    leave ();
  hide (a);
}

static void by_return (void) {}
static void by_longjmp (void) { longjmp (env, 1); }
static void by_bsd_longjmp (void) { _longjmp (env, 1); }
static void by_siglongjmp (void) { siglongjmp (env, 1); }
static void by_builtin (void) { __builtin_longjmp (builtin_env, 1); }
static void by_setcontext (void) { setcontext (&point); }
static void by_swapcontext (void) { swapcontext (&fiber, &point); }
static void by_exit (void) { _exit (0); }
static void by_pthread_exit (void) { pthread_exit (NULL); }
static void by_signal (void) { raise (SIGUSR1); }
static void by_cancel (void) { pthread_cancel (pthread_self ()); pause (); }

static void on_signal (int number) { descend (DEPTH + number, by_siglongjmp); }
static void fiber_body (void) { descend (DEPTH, by_swapcontext); }
static void *thread_body (void *leave) { descend (DEPTH, leave); return NULL; }

/* Return true if `other_stack' is clear.  */

static int
other_clear (void)
{
  return count_tokens (other_stack, 8192) < FEW;
}

static void
jump (void (*leave) (void))
{
  if (!sigsetjmp (env, 1))
    descend (DEPTH, leave);
}

static void
jump_builtin (void)
{
  if (!__builtin_setjmp (builtin_env))
    descend (DEPTH, by_builtin);
}

static void
jump_context (void (*leave) (void))
{
  static volatile int passes;
  getcontext (&point);
  if (passes++ == 0)
    descend (DEPTH, leave);
}

static void
jump_from_signal_stack (void)
{
  struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_ONSTACK };
  stack_t stack = { .ss_sp = other_stack, .ss_size = sizeof other_stack };
  sigaltstack (&stack, NULL);
  sigaction (SIGUSR1, &action, NULL);
  jump (by_signal);
  assert (other_clear ());
}

static void
borrow_stack (void)
{
  if (vfork () == 0)
    descend (DEPTH, by_exit);
  wait (NULL);
}

static void
end_thread (void (*leave) (void))
{
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init (&attributes);
  pthread_attr_setstack (&attributes, other_stack, sizeof other_stack);
  assert (pthread_create (&thread, &attributes, thread_body, leave) == 0);
  pthread_join (thread, NULL);
  assert (other_clear ());
}

static void
abandon_fiber (void)
{
  getcontext (&fiber);
  fiber.uc_stack = (stack_t) { .ss_sp = other_stack,
			       .ss_size = sizeof other_stack };
  makecontext (&fiber, fiber_body, 0);
  swapcontext (&point, &fiber);
  assert (count_tokens (other_stack, 8192) > 1000);
  makecontext (&fiber, fiber_body, 0);
  assert (other_clear ());
}

#define WAY(name, ...) if (strcmp (argv[argc - 1], name) == 0) __VA_ARGS__

int
main (int argc, char **argv)
{
  char kept[21];
  volatile char *p = hide (kept);
  WAY ("return", jump (by_return));
  WAY ("longjmp", jump (by_longjmp));
  WAY ("_longjmp", jump (by_bsd_longjmp));
  WAY ("siglongjmp", jump (by_siglongjmp));
  WAY ("builtin", jump_builtin ());
  WAY ("setcontext", jump_context (by_setcontext));
  WAY ("swapcontext", jump_context (by_swapcontext));
  WAY ("signal", jump_from_signal_stack ());
  WAY ("vfork", borrow_stack ());
  WAY ("pthread_exit", end_thread (by_pthread_exit));
  WAY ("cancel", end_thread (by_cancel));
  WAY ("fiber", abandon_fiber ());
  assert (tokens_below () < FEW);
  before ();
  return p[21];
}

/* { dg-run "return" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "longjmp" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "_longjmp" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "siglongjmp" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "builtin" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "setcontext" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "swapcontext" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "signal" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "vfork" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "pthread_exit" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "cancel" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
/* { dg-run "fiber" -output "BEFORE" -report "stack-buffer-overflow.*'kept'" } */
