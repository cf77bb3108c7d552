/* Give each thread a stack on which to handle the overflow of its own.

   Our handler needs little of it.  But a handler of the program's that asks
   for SA_ONSTACK without providing a stack lands here too, so it is roomy,
   and has a guard page.  Its pages cost nothing until a signal comes.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/signal-stack.h"

#include <sys/mman.h>
#include "base/kernel.h"
#include "base/pages.h"
#include "process/options.h"
#include "process/threads.h"

#define STACK_SIZE (256 * KIB)

/* Return the lowest address of a new stack, or null.  */

static char *
make_stack (void)
{
  char *guard = zzan_map (ZZAN_KERNEL_PAGE + STACK_SIZE);
  if (!guard)
    return NULL;
  zzan_protect ((uintptr_t) guard, ZZAN_KERNEL_PAGE, PROT_NONE);
  return guard + ZZAN_KERNEL_PAGE;
}

void
zzan_install_signal_stack (void)
{
  if (!zzan_signal_handling (SIGSEGV) || !zzan_options.use_sigaltstack)
    return;
  if (!zzan_self->signal_stack && !(zzan_self->signal_stack = make_stack ()))
    return;

  /* A library's constructor may have been here first.  */
  stack_t ours = { .ss_sp = zzan_self->signal_stack, .ss_size = STACK_SIZE };
  stack_t old = { .ss_flags = SS_DISABLE };
  zzan_syscall (SYS_sigaltstack, &ours, &old);
  if (!(old.ss_flags & SS_DISABLE))
    zzan_syscall (SYS_sigaltstack, &old, NULL);
}
