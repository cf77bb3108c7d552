/* Compare the runtime's walks with libgcc's over random stacks, and walk
   stacks that are smashed.  For unwind.py.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <alloca.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unwind.h>
#include "support/scenario.h"
#include "base/own-code.h"
#include "process/options.h"
#include "unwind/cursor.h"
#include "unwind/depot.h"
#include "unwind/trace.h"

#define MAX_DEPTH 12

struct stack
{
  size_t count;
  uintptr_t pcs[ZZAN_MAX_FRAMES];
};

static __thread unsigned seed;
static __thread int depth;

/* Add PC to STACK, unless it is the runtime's.  */

static void
push (struct stack *stack, uintptr_t pc)
{
  assert (stack->count < ZZAN_MAX_FRAMES);
  if (!zzan_own_code_p (pc))
    stack->pcs[stack->count++] = pc;
}

/* Add the frame CONTEXT to STACK.  */

static _Unwind_Reason_Code
push_context (struct _Unwind_Context *context, void *stack)
{
  int interrupted;
  uintptr_t pc = _Unwind_GetIPInfo (context, &interrupted);
  if (pc)
    push (stack, pc - !interrupted);
  return _URC_NO_REASON;
}

/* Add the frame CALL to STACK.  */

static bool
push_call (const struct zzan_call *call, void *stack)
{
  push (stack, call->pc - !call->interrupted);
  return true;
}

/* Assert that the three ways to get the stack agree on its callers.  */

__attribute__ ((noipa)) static void
compare_walks (void)
{
  struct stack theirs = { 0 }, ours = { 0 };
  _Unwind_Backtrace (push_context, &theirs);
  zzan_walk_stack (push_call, &ours);
  size_t count, bytes = (theirs.count - 1) * sizeof *theirs.pcs;
  assert (theirs.count > 2 && ours.count == theirs.count);
  assert (memcmp (ours.pcs + 1, theirs.pcs + 1, bytes) == 0);

  /* The second time round, the cache is warm.  */
  uint32_t numbers[2];
  for (size_t i = 0; i < OPAQUE (2); i++)
    numbers[i] = zzan_record_trace ();
  const uintptr_t *kept = zzan_depot_find (numbers[1], &count);
  assert (numbers[0] == numbers[1] && count == theirs.count);
  assert (memcmp (kept + 1, theirs.pcs + 1, bytes) == 0);
}

/* Each of the following calls `descend' from a frame of another shape.  */

static void descend (void);

SCENARIO (small)
{
  descend ();
  hide (NULL);
}

SCENARIO (large)
{
  char frame[20000];
  hide (frame);
  descend ();
  hide (frame);
}

SCENARIO (variable)
{
  void *frame = hide (alloca (rand_r (&seed) % 500));
  descend ();
  hide (frame);
}

SCENARIO (realigned)
{
  _Alignas (128) char aligned[128];
  void *frame = hide (alloca (rand_r (&seed) % 500));
  hide (aligned);
  descend ();
  hide (frame);
}

SCENARIO (crowded)
{
  descend ();
  __asm__ volatile ("" : : : "rbx", "r12", "r13", "r14", "r15");
}

static int
on_compare (const void *a, const void *b)
{
  descend ();
  return a < b;
}

SCENARIO (called_back)
{
  char pair[2] = "a";
  qsort (pair, 2, 1, on_compare);
}

static void
on_signal (int number)
{
  descend ();
  hide (&number);
}

SCENARIO (signalled)
{
  raise (rand_r (&seed) % 2 ? SIGUSR1 : SIGUSR2);
}

/* Go down through `depth' random frames, and compare the walks there.  */

static void
descend (void)
{
  static void (*const shapes[]) (void)
    = { small, large, variable, realigned, crowded, called_back, signalled };
  if (depth-- == 0)
    compare_walks ();
  else
    shapes[rand_r (&seed) % ARRAY_SIZE (shapes)] ();
}

/* Try many stacks, starting from the seed FIRST.  */

static void *
try_stacks (void *first)
{
  seed = (size_t) first;
  for (int i = 0; i < 1500; i++)
    {
      depth = 1 + rand_r (&seed) % (MAX_DEPTH - 1);
      descend ();
    }
  return NULL;
}

SCENARIO (random_stacks)
{
  struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_NODEFER };
  sigaction (SIGUSR1, &action, NULL);
  action.sa_flags |= SA_ONSTACK;
  sigaction (SIGUSR2, &action, NULL);

  /* Two of the threads race to record the same stacks.  */
  pthread_t threads[3];
  for (size_t i = 0; i < ARRAY_SIZE (threads); i++)
    pthread_create (&threads[i], NULL, try_stacks, (void *) (i / 2));
  pid_t child = fork ();
  try_stacks (NULL);
  if (child == 0)
    _exit (0);

  int status;
  assert (wait (&status) == child && status == 0);
  for (size_t i = 0; i < ARRAY_SIZE (threads); i++)
    pthread_join (threads[i], NULL);
}

/* Count the frame CALL in *COUNT.  */

static bool
count_call (const struct zzan_call *call, void *count)
{
  ++*(size_t *) count;
  return call;
}

/* Overwrite some of the words from this frame up to TOP, walk the stack and
   repair it.  Return the number of frames found.  */

__attribute__ ((noipa, no_sanitize_address)) static size_t
walk_smashed (uintptr_t *top)
{
  static uintptr_t saved[4096];
  volatile uintptr_t *low = __builtin_frame_address (0);
  size_t words = top - low, count = 0;
  for (size_t i = 0; i < words; i++)
    saved[i] = low[i];
  for (size_t i = 0; i < words; i++)
    {
      uintptr_t junk[] = {
	saved[i], saved[i], 0, 0x4141414141414141, 0x10000, -8,
	saved[rand_r (&seed) % words], (uintptr_t) &low[rand_r (&seed) % words],
	(uintptr_t) top + rand_r (&seed) % 100000,
	(uintptr_t) qsort + rand_r (&seed) % 100000
      };
      low[i] = junk[rand_r (&seed) % ARRAY_SIZE (junk)];
    }
  zzan_walk_stack (count_call, &count);
  zzan_record_trace ();
  for (size_t i = 0; i < words; i++)
    low[i] = saved[i];
  return count;
}

/* Call walk_smashed with TOP, from below LEVELS frames that rest on %rbp.  */

__attribute__ ((noipa)) static size_t
nest (uintptr_t *top, int levels)
{
  void *frame = hide (alloca (OPAQUE (8)));
  size_t count = levels ? nest (top, levels - 1) : walk_smashed (top);
  hide (frame);
  return count;
}

SCENARIO (smashed)
{
  /* A fault would now be fatal.  */
  sigset_t all, now;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, NULL);
  errno = EDOM;
  size_t longest = 0;
  for (int i = 0; i < 20000; i++)
    longest = max_size (longest, nest (__builtin_frame_address (0), 3));
  sigprocmask (SIG_BLOCK, NULL, &now);
  assert (longest > 2 && errno == EDOM && sigismember (&now, SIGSEGV));
}

SCENARIO (many_stacks)
{
  enum { COUNT = 200000 };
  static uint32_t numbers[COUNT];
  for (int round = 0; round < 2; round++)
    for (size_t i = 0; i < COUNT; i++)
      {
	uintptr_t pcs[] = { i / 1000, i % 1000, 7 };
	bool known;
	size_t count;
	uint32_t number = zzan_depot_add (pcs, 3, &known);
	assert (number && known == round && (!round || number == numbers[i]));
	assert (!memcmp (zzan_depot_find (number, &count), pcs, sizeof pcs));
	assert (count == 3);
	numbers[i] = number;
      }
}

SCENARIO (reloaded)
{
  void *last = NULL;
  for (int i = 0; i < 300; i++)
    {
      void *library = dlopen (i % 2 ? "./frame1.so" : "./frame2.so", RTLD_NOW);
      void (*call) (void (*) (void)) = dlsym (library, "call");
      assert (i < 2 || (void *) call == last);
      last = call;
      call (compare_walks);
      dlclose (library);
    }
}

int
main (int argc, char **argv)
{
  zzan_options.malloc_context_size = ZZAN_MAX_FRAMES;
  TRY (random_stacks);
  TRY (smashed);
  TRY (many_stacks);
  TRY (reloaded);
  return 0;
}
