/* The stack of an allocation is never looked for in a guard page, even where an earlier
   stack with the same top frames went on.  */
/* { dg-do run } */

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include "test.h"

#define PAGE 4096
#define PAGES 16

static void *volatile kept;

__attribute__ ((noipa)) static void
allocate (void)
{
  free (kept = malloc (8));
  kept = NULL;
}

__attribute__ ((noipa)) static void
relay (void)
{
  allocate ();
  kept = NULL;
}

__attribute__ ((noipa)) static void
allocate_below (int padding)
{
  kept = __builtin_alloca (padding);
  relay ();
  kept = NULL;
}

/* Allocate at each depth in three pages, often enough for stacks to be remembered.  */

static void
body (void)
{
  for (int padding = 16; padding < 3 * PAGE; padding += 16)
    for (int i = 0; i < 20; i++)
      allocate_below (padding);
}

static void
run_on (char *stack, size_t size)
{
  static ucontext_t back, context;
  getcontext (&context);
  context.uc_stack = (stack_t) { .ss_sp = stack, .ss_size = size };
  context.uc_link = &back;
  makecontext (&context, body, 0);
  assert (swapcontext (&back, &context) == 0);
}

int
main (void)
{
  char room[(PAGES + 1) * PAGE];
  char *stack = room + -(uintptr_t) room % PAGE, *top = stack + (PAGES - 1) * PAGE;
  run_on (stack, PAGES * PAGE);
  assert (mprotect (top, PAGE, PROT_NONE) == 0);
  run_on (stack, top - stack);
  assert (mprotect (top, PAGE, PROT_READ | PROT_WRITE) == 0);
}
