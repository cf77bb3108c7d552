/* Each rule holds back where it would cost a detection or cause a false
   report.  */
/* { dg-levels "-O2 -O3" } */
/* { dg-additional-options "-pthread" } */

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include "test.h"

#define CASE __attribute__ ((noipa)) static int

static const char table[255] = { 1, 2, 3 };

/* { dg-run "range" -report "global-buffer-overflow" } */
CASE
range (unsigned char c)
{
  return table[c];
}

/* { dg-run "freed_on_one_path" -report "heap-use-after-free" } */
CASE
freed_on_one_path (int *p, void *same, int which)
{
  int first = *p;
  if (which)
    free (same);
  return first + *(volatile int *) p;
}

/* { dg-run "checked_on_one_path" -report "heap-buffer-overflow" } */
CASE
checked_on_one_path (volatile int *p, int which)
{
  if (which)
    p[4] = 1;
  return p[4];
}

/* { dg-run "wider" -report "heap-buffer-overflow.*READ of size 8" } */
CASE
wider (void *p)
{
  *(volatile int *) p = 1;
  return *(volatile long *) p;
}

/* The ends are in two blocks, and the middle in the redzone between.  */
/* { dg-run "gap" -report "heap-buffer-overflow" } */
CASE
gap (char *p, int distance)
{
  switch (distance)
    {
#define GAP(n) case n: return p[15] + p[n] + p[16];
      GAP (48) GAP (64) GAP (80)
    }
  return 0;
}

/* { dg-run "freed_in_loop" -report "heap-use-after-free" } */
CASE
freed_in_loop (int *p, void *same, int count)
{
  int sum = *p;
  for (int i = 0; i < count; i++)
    {
      sum += *p;
      if (i == 5)
	free (same);
    }
  return sum;
}

/* { dg-run "not_reached_in_loop" } */
CASE
not_reached_in_loop (char *out, int *bad)
{
  for (; *out; out++)
    if (*out == '!')
      *out = *bad;
  return 0;
}

/* { dg-run "not_reached_after_call" } */
CASE
not_reached_after_call (int *p, void (*leave) (int))
{
  leave (p[0]);
  return p[4];
}

static int turn;

static void *
release (void *p)
{
  while (__atomic_load_n (&turn, __ATOMIC_ACQUIRE) != 1)
    continue;
  free (p);
  __atomic_store_n (&turn, 2, __ATOMIC_RELEASE);
  return NULL;
}

/* { dg-run "freed_by_thread" -report "heap-use-after-free" } */
CASE
freed_by_thread (int *p)
{
  int first = *p;
  __atomic_store_n (&turn, 1, __ATOMIC_RELEASE);
  while (__atomic_load_n (&turn, __ATOMIC_ACQUIRE) != 2)
    continue;
  return first + *p;
}

/* { dg-run "direct_after_scope" -report "stack-use-after-scope" } */
CASE
direct_after_scope (int value)
{
  int *p;
  {
    int gone = value;
    p = &gone;
  }
  return *p;
}

/* { dg-run "store_after_scope" -report "stack-use-after-scope.*WRITE" } */
CASE
store_after_scope (int value)
{
  int *p;
  {
    int gone;
    p = &gone;
  }
  *p = value;
  return 0;
}

/* { dg-run "dead_store" -report "stack-buffer-overflow.*WRITE" } */
CASE
dead_store (int index)
{
  __attribute__ ((unused)) char unread[8];
  unread[index] = 1;
  return 0;
}

/* { dg-run "tail_after_scope" -report "stack-use-after-scope" } */
CASE
tail_after_scope (int index)
{
  int *p;
  {
    int gone[5];
    p = hide (gone);
  }
  return checked_on_one_path (p, index);
}

int
main (int argc, char **argv)
{
  char *block = calloc (16, 1), *next = calloc (16, 1), text[] = "calm";
  int *p = (int *) block;
  pthread_t thread;
#define TRY(name, ...) if (strcmp (argv[1], #name) == 0) name (__VA_ARGS__)
  TRY (range, 255);
  TRY (freed_on_one_path, p, p, argc);
  TRY (checked_on_one_path, p, 0);
  TRY (wider, malloc (4));
  TRY (gap, block, next - block <= 80 ? next - block : 48);
  TRY (freed_in_loop, p, p, 10);
  TRY (not_reached_in_loop, text, p + 4);
  TRY (not_reached_after_call, p, exit);
  TRY (freed_by_thread, (pthread_create (&thread, NULL, release, p), p));
  TRY (direct_after_scope, 1);
  TRY (store_after_scope, 1);
  TRY (dead_store, 8);
  TRY (tail_after_scope, 0);
  return 0;
}
