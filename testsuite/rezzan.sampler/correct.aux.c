/* Do the correct thing that the argument names, for long enough to be sampled
   often.  Exit with 0 if all went as it would unwatched, or with 77 if the
   processor cannot.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define LIMIT (CLOCKS_PER_SEC / 10)
#define HOT(statement) \
  while (clock () < LIMIT) for (int n = 0; n < 5000; n++) statement

/* Run the instructions TEXT, with %0 pointing to BLOCK.  */
#define RUN(text, block) \
  HOT (__asm__ volatile (text : : "b" (block) : "rax", "rcx", "rsi", "rdi", \
			 "xmm0", "xmm1", "xmm2", "memory"))

static volatile long sink;
static char *live, *freed;

static void
addresses (void)
{
  RUN ("lea 512(%0), %%rax; nopl 512(%0); nopw 512(%0,%%rax)\n"
       "prefetcht0 512(%0); prefetchnta 512(%0); prefetchw 512(%0)", freed);
}

static void
flushes (void)
{
  RUN ("clflush 512(%0)", freed);
}

static void
repeats (void)
{
  RUN ("xor %%ecx, %%ecx; lea 512(%0), %%rsi; mov %%rsi, %%rdi; rep movsb",
       freed);
}

static void
bit_offsets (void)
{
  RUN ("mov $-128, %%eax; btl %%eax, 16(%0)", live);
}

static void
byte_masks (void)
{
  RUN ("pxor %%xmm1, %%xmm1; mov %0, %%rdi; maskmovdqu %%xmm1, %%xmm0", live);
}

static void
vector_masks (void)
{
  if (!__builtin_cpu_supports ("avx2"))
    exit (77);
  RUN ("vpxor %%ymm1, %%ymm1, %%ymm1; vpmaskmovd %%ymm0, %%ymm1, (%0)", live);
}

static void
gathers (void)
{
  if (!__builtin_cpu_supports ("avx2"))
    exit (77);
  RUN ("vpxor %%ymm1, %%ymm1, %%ymm1\n"
       "vpgatherdd %%ymm1, 512(%0,%%ymm2), %%ymm0", freed);
}

static void
mask_registers (void)
{
  if (!__builtin_cpu_supports ("avx512bw"))
    exit (77);
  __asm__ volatile ("kmovd %0, %%k1" : : "r" (0x1fff));
  RUN ("vmovdqu8 %%zmm0, (%0)%{%%k1%}", live);
}

static void
words (void)
{
  RUN ("mov 8(%0), %%rax; andl $-2, 12(%0); movq 8(%0), %%xmm0", live);
}

static void
unrolled_vectors (void)
{
  RUN ("movdqa (%0), %%xmm0; pminub 16(%0), %%xmm0\n"
       "pminub 32(%0), %%xmm0; pminub 48(%0), %%xmm0", live);
}

/* Read aligned groups of vectors around live blocks, from a pointer that is
   rounded down, while their neighbours are freed.  */

static void
rounded_vectors (void)
{
  char *blocks[32];
  for (int i = 0; i < 32; i++)
    blocks[i] = calloc (24, 1);
  for (int i = 0; i < 32; i += 2)
    free (blocks[i]);
  RUN ("mov %0, %%rax; and $-128, %%rax; movdqa (%%rax), %%xmm0\n"
       ".irp at, 16, 32, 48, 64, 80, 96, 112; pminub \\at(%%rax), %%xmm0\n"
       ".endr", blocks[n % 32 | 1]);
}

static void
hoisted_fields (void)
{
  char *block = calloc (16, 1);
  RUN ("mov 8(%0), %%rax; mov 16(%0), %%rcx; test %0, %0; cmovz %%rcx, %%rax",
       block);
}

static void
branch_not_taken (void)
{
  RUN ("mov $1, %%eax; bswap %%eax; cmp $1, %%eax\n"
       "jne 1f; movb 512(%0), %%al; 1:", freed);
}

static void
strings (void)
{
  char *volatile text = NULL;
  HOT ({
    size_t length = n % 700;
    text = realloc (text, length + 1);
    memset (text, 'a', length);
    text[length] = 0;
    for (int i = 0; i < 4; i++)
      sink += (strlen (text) + !strchr (text, 'b') + !strrchr (text, 'a')
	       + strspn (text, "ab") + !strstr (text, "ab"));
  });
}

/* One thread reads a block under a hazard pointer, while another keeps
   replacing and freeing it.  A model of the reader announces nothing.  */

static long *_Atomic current, *_Atomic hazard;

static void *
replace_blocks (void *unused)
{
  while (clock () < 5 * LIMIT)
    {
      long *old = current;
      current = calloc (8, sizeof *old);
      while (hazard == old)
	sched_yield ();
      free (old);
    }
  return unused;
}

static void
racing_free (void)
{
  pthread_t thread;
  current = calloc (8, sizeof *current);
  pthread_create (&thread, NULL, replace_blocks, NULL);
  while (clock () < 5 * LIMIT)
    for (int n = 0; n < 5000; n++)
      {
	long *block = current;
	hazard = block;
	if (block == current)
	  for (int i = 0; i < 8; i++)
	    sink += block[i];
	hazard = NULL;
      }
  pthread_join (thread, NULL);
}

static volatile sig_atomic_t counts[NSIG];

static void
count (int signal)
{
  counts[signal]++;
}

static void
own_timers (void)
{
  for (int number = 1; number < NSIG; number++)
    signal (number, count);
  struct itimerval often = { { 0, 10000 }, { 0, 10000 } };
  setitimer (ITIMER_PROF, &often, NULL);
  timer_t timer;
  struct sigevent event = { .sigev_notify = SIGEV_SIGNAL,
			    .sigev_signo = SIGRTMAX };
  timer_create (CLOCK_THREAD_CPUTIME_ID, &event, &timer);
  timer_settime (timer, 0, &(struct itimerspec) { .it_value = { 0, 1000 } },
		 NULL);
  while (counts[SIGPROF] < 10 || !counts[SIGRTMAX])
    sink++;
  for (int number = 1; number < NSIG; number++)
    assert (number == SIGPROF || counts[number] == (number == SIGRTMAX));
}

static void
blocking_calls (void)
{
  sigset_t all, none, pending;
  sigfillset (&all);
  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &all, NULL);
  const struct timespec moment = { 0, 1000 };
  while (clock () < 2 * LIMIT)
    {
      for (int n = 0; n < 20000; n++)
	sink++;
      assert (nanosleep (&moment, NULL) == 0);
      assert (ppoll (NULL, 0, &moment, &none) == 0);
      assert (sigtimedwait (&all, NULL, &moment) < 0 && errno == EAGAIN);
      assert (sigpending (&pending) == 0 && sigisemptyset (&pending));
    }
}

/* A program that expects no more signals may reuse its signal stack.  */

static void
abandoned_signal_stack (void)
{
  size_t size = 1 << 16;
  char *stack = malloc (size);
  sigaltstack (&(stack_t) { .ss_sp = stack, .ss_size = size }, NULL);
  memset (stack, 'a', size - 1);
  stack[size - 1] = 0;
  HOT (sink++);
  assert (strspn (stack, "a") == size - 1);
}

/* A coroutine's stack may have no room for a signal frame.  */

static void
tiny_stack (void)
{
  static char below[1 << 14];
  HOT (__asm__ volatile ("xchg %0, %%rsp; mov $50, %%ecx; 1: dec %%ecx; jnz 1b\n"
			 "xchg %0, %%rsp" : : "b" (below + sizeof below)
			 : "rcx", "memory"));
  for (size_t i = 0; i < sizeof below; i++)
    assert (below[i] == 0);
}

static void
note_cleanup (void *flag)
{
  sigset_t mask;
  pthread_sigmask (SIG_BLOCK, NULL, &mask);
  *(int *) flag = !sigismember (&mask, SIGINT);
}

static void *
be_cancelled (void *flag)
{
  pthread_cleanup_push (note_cleanup, flag);
  pthread_setcanceltype (PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
  for (;;)
    *(volatile int *) flag = 2;
  pthread_cleanup_pop (0);
}

static void
cancellation (void)
{
  for (int i = 0; i < 5; i++)
    {
      pthread_t thread;
      volatile int flag = 0;
      void *result;
      pthread_create (&thread, NULL, be_cancelled, (void *) &flag);
      while (!flag)
	usleep (5000);
      pthread_cancel (thread);
      pthread_join (thread, &result);
      assert (result == PTHREAD_CANCELED && flag == 1);
    }
}

static void *
leave (void *how)
{
  if (how)
    pthread_exit (NULL);
  return NULL;
}

static void
no_timer_left (void)
{
  for (long i = 0; i < 50; i++)
    {
      pthread_t thread;
      pthread_create (&thread, NULL, leave, (void *) (i % 2));
      pthread_join (thread, NULL);
    }
  FILE *file = fopen ("/proc/self/timers", "r");
  if (!file)
    exit (77);
  char line[200];
  int timers = 0;
  while (fgets (line, sizeof line, file))
    timers += strncmp (line, "ID:", 3) == 0;
  assert (timers == 1);
}

static void
execs (void)
{
  if (clock () < 3 * LIMIT)
    exit (execl ("/proc/self/exe", "correct", "execs", NULL));
}

static jmp_buf landing;

static void
jump_out (int signal)
{
  longjmp (landing, signal);
}

/* A fault comes just ahead of a bad access, which is so never made.  */

static void
jump_from_fault (void)
{
  struct sigaction action = { .sa_handler = jump_out, .sa_flags = SA_NODEFER };
  sigaction (SIGSEGV, &action, NULL);
  char *page = mmap (NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  while (clock () < 3 * LIMIT)
    if (!setjmp (landing))
      __asm__ volatile (".rept 200; imul %%rax, %%rax; .endr\n"
			"movb $0, (%0); movb 512(%1), %%al"
			: : "r" (page), "r" (freed) : "rax", "memory");

  sigset_t mask;
  sigprocmask (SIG_BLOCK, NULL, &mask);
  assert (!sigismember (&mask, SIGTERM));
  sigaction (SIGTRAP, NULL, &action);
  assert (action.sa_handler == SIG_DFL);
}

#define SCENARIO(name) { #name, name }

static const struct
{
  const char *name;
  void (*run) (void);
} scenarios[] = {
  SCENARIO (addresses), SCENARIO (flushes), SCENARIO (repeats),
  SCENARIO (bit_offsets), SCENARIO (byte_masks), SCENARIO (vector_masks),
  SCENARIO (gathers), SCENARIO (mask_registers), SCENARIO (words),
  SCENARIO (unrolled_vectors), SCENARIO (hoisted_fields),
  SCENARIO (branch_not_taken), SCENARIO (strings), SCENARIO (racing_free),
  SCENARIO (own_timers), SCENARIO (blocking_calls),
  SCENARIO (cancellation), SCENARIO (no_timer_left), SCENARIO (execs),
  SCENARIO (abandoned_signal_stack), SCENARIO (tiny_stack),
  SCENARIO (rounded_vectors), SCENARIO (jump_from_fault)
};

/* With no argument, list the scenarios.  */

int
main (int argc, char **argv)
{
  live = calloc (13, 1);
  freed = malloc (1024);
  free (freed);
  for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++)
    if (argc == 1)
      puts (scenarios[i].name);
    else if (strcmp (argv[1], scenarios[i].name) == 0)
      scenarios[i].run ();
  return 0;
}
