/* Kill seeded random stacks of frames in every way, on several threads, and
   reuse their memory for other frames.  No access to the live variables is
   reported, whoever makes it, and an overflow of one still is.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

// { dg-levels "-O0 -O2 {-O2 -static-libgcc -static-libstdc++} {-O2 -mforce-drap -fno-asynchronous-unwind-tables} {-O2 -fplugin-arg-rezzan-layout=wide}" }
// { dg-additional-options "-pthread -U_FORTIFY_SOURCE" }
// { dg-plain-sources dead-frames.aux.c }
// { dg-run "1" -not "ERROR" }

#include <alloca.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <functional>
#include <poll.h>
#include <pthread.h>
#include <random>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <thread>
#include <ucontext.h>
#include <unistd.h>
#include "test.h"

extern "C" void call_unseen (void (*) (void *), void *), jump_unseen ();

using action = std::function<void ()>;

static thread_local std::minstd_rand generator;

static unsigned
pick (unsigned limit)
{
  return generator () % limit;
}

/* A live variable, in a list from the innermost.  */

struct variable
{
  char *start;
  size_t size;
  const variable *outer;
};

static thread_local const variable *innermost;

/* Call DEPTH more functions, chosen at random, and then do LAST.  */

static void descend (int depth, const action &last);

/* Likewise, with the SIZE bytes at START among the live variables.  They are
   left as they were found, with any dead frame's tokens.  */

__attribute__ ((noipa)) static void
descend_with (char *start, size_t size, int depth, const action &last)
{
  variable own = { start, size, innermost };
  innermost = &own;
  descend (depth, last);
  innermost = own.outer;
}

template<size_t size, size_t alignment>
__attribute__ ((noipa)) static void
with_array (int depth, const action &last)
{
  alignas (alignment) char array[size];
  descend_with (array, size, depth, last);
}

template<size_t size>
__attribute__ ((noipa)) static void
with_scopes (int depth, const action &last)
{
  {
    char ended[size];
    hide (ended);
  }
  char array[size + 3];
  descend_with (array, sizeof array, depth, last);
}

/* The call is made from the function's cold part.  */

template<size_t size>
__attribute__ ((noipa)) static void
with_handler (int depth, const action &last)
{
  char array[size];
  try
    {
      hide (array);
      throw 0;
    }
  catch (int)
    {
      descend_with (array, size, depth, last);
    }
}

template<size_t alignment>
__attribute__ ((noipa)) static void
with_allocas (int depth, const action &last)
{
  alignas (alignment) char fixed[40];
  hide (fixed);
  for (int i = pick (3); i > 0; i--)
    hide (alloca (1 + pick (300)));
  size_t size = 1 + pick (6000);
  descend_with ((char *) alloca (size), size, depth, last);
}

static void
descend (int depth, const action &last)
{
  static void (*const functions[]) (int, const action &) = {
    with_array<5, 1>, with_array<200, 64>, with_array<3001, 1>,
    with_array<17000, 1>, with_scopes<90>, with_scopes<5000>,
    with_handler<30>, with_handler<9000>, with_allocas<1>, with_allocas<64>
  };
  if (depth == 0)
    last ();
  else
    functions[pick (std::size (functions))] (depth - 1, last);
}

/* The ways to kill frames.  Each runs a random stack and then ends it.  */

static void
build (const action &last)
{
  descend (1 + pick (4), last);
}

static void
by_throw ()
{
  try
    {
      build ([] { throw 'x'; });
    }
  catch (char)
    {
    }
}

static void
by_builtin_longjmp ()
{
  call_unseen ([] (void *) { build (jump_unseen); }, NULL);
}

template<bool seen>
static void
by_longjmp ()
{
  static auto jump
    = (decltype (&_longjmp)) dlsym (seen ? RTLD_DEFAULT : RTLD_NEXT, "_longjmp");
  static thread_local jmp_buf env;
  if (!_setjmp (env))
    build ([] { jump (env, 1); });
}

static void
by_return ()
{
  build ([] {});
}

static void
kill_frames ()
{
  static void (*const ways[]) () = {
    by_throw, by_builtin_longjmp, by_longjmp<true>, by_longjmp<false>, by_return
  };
  const variable *live = innermost;
  ways[pick (std::size (ways))] ();
  innermost = live;
}

/* Those who may access a thread's variables.  Each does JOB.  */

static void
directly (const action &job)
{
  job ();
}

/* The owner waits in a call that any signal would make fail.  */

static void
in_thread (const action &job)
{
  int ends[2];
  assert (pipe (ends) == 0);
  std::thread other ([&] { job (); assert (write (ends[1], "", 1) == 1); });
  pollfd wanted = { ends[0], POLLIN, 0 };
  assert (poll (&wanted, 1, -1) == 1);
  other.join ();
  close (ends[0]), close (ends[1]);
}

static thread_local const action *pending;

static void
in_fiber (const action &job)
{
  static thread_local ucontext_t fiber, owner;
  getcontext (&fiber);
  fiber.uc_stack = { malloc (1 << 17), 0, 1 << 17 };
  fiber.uc_link = &owner;
  pending = &job;
  makecontext (&fiber, [] { (*pending) (); }, 0);
  swapcontext (&owner, &fiber);
  free (fiber.uc_stack.ss_sp);
}

static void
in_handler (const action &job)
{
  pending = &job;
  raise (SIGUSR1);
}

static void (*const users[]) (const action &)
  = { directly, in_thread, in_fiber, in_handler };

/* Write the first SIZE bytes of V, in the way that has NUMBER.  */

static void
fill (const variable *v, size_t size, unsigned number)
{
  static int zeros = open ("/dev/zero", O_RDONLY);
  if (number == 0)
    for (size_t i = size; i-- > 0;)
      ((volatile char *) v->start)[i] = 1;
  else if (number == 1)
    memset (v->start, 1, size);
  else
    assert (read (zeros, v->start, size) == (ssize_t) size);
}

/* Use all the live variables.  */

static void
use ()
{
  const variable *live = innermost;
  unsigned way = pick (3);
  users[pick (std::size (users))] ([=] {
    for (const variable *v = live; v; v = v->outer)
      fill (v, v->size, way);
  });
}

/* Assert that a child which does JOB ends with STATUS.  */

static void
in_child (const action &job, int expected)
{
  pid_t child = fork ();
  if (child == 0)
    {
      job ();
      _exit (0);
    }
  int status;
  assert (waitpid (child, &status, 0) == child);
  assert ((WIFSIGNALED (status) ? WTERMSIG (status) : status) == expected);
}

/* Overflow the innermost variable, in a child.  */

static void
overflow ()
{
  const variable *v = innermost;
  auto user = users[pick (std::size (users))];
  unsigned way = pick (2);
  in_child ([=] {
    dup2 (open ("/dev/null", O_WRONLY), STDERR_FILENO);
    user ([=] { fill (v, v->size + 1, way); });
  }, SIGABRT);
}

/* Run JOB in a new thread, which glibc gives the stack of an earlier one.  */

static pthread_t
start (const action &job)
{
  pthread_t thread;
  auto run = [] (void *data) -> void * {
    static thread_local action own;
    own = std::move (*(action *) data);
    delete (action *) data;
    own ();
    return NULL;
  };
  unsigned seed = generator ();
  action seeded = [=] {
    generator.seed (seed);
    job ();
  };
  assert (pthread_create (&thread, NULL, run, new action (seeded)) == 0);
  return thread;
}

static void
finish (const action &job)
{
  pthread_join (start (job), NULL);
}

/* Start a thread that builds a stack and then waits for ever.  */

static pthread_t
park ()
{
  int ends[2];
  char byte;
  assert (pipe (ends) == 0);
  pthread_t thread = start ([&] {
    build ([&] {
      assert (write (ends[1], "", 1) == 1);
      for (;;)
	pause ();
    });
  });
  assert (read (ends[0], &byte, 1) == 1);
  close (ends[0]), close (ends[1]);
  return thread;
}

static void
exercise (int rounds)
{
  for (int i = 0; i < rounds; i++)
    {
      descend (pick (3), kill_frames);
      build (i % 8 == 7 ? overflow : use);
    }
}

int
main (int, char **argv)
{
  struct sigaction handling = {};
  handling.sa_handler = [] (int) { (*pending) (); };
  handling.sa_flags = SA_ONSTACK;
  sigaction (SIGUSR1, &handling, NULL);
  generator.seed (atoi (argv[1]));
  exercise (400);

  auto reuse = [] { finish ([] { build (use); exercise (8); }); };
  for (int i = 0; i < 10; i++)
    {
      finish ([] { build ([] { pthread_exit (NULL); }); });
      reuse ();

      pthread_t parked = park ();
      in_child (reuse, 0);
      pthread_cancel (parked);
      pthread_join (parked, NULL);
      reuse ();
    }
  return 0;
}
