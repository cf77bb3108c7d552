/* The life of a child that runs many inputs.

   Each part of the process's state has a file that notes what a run changes,
   and puts it back.  This one takes them through their steps, on a stack of its
   own and with signals blocked.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/child.h"

#include <sys/prctl.h>
#include <sys/wait.h>

#include "base/kernel.h"
#include "base/pages.h"
#include "process/options.h"
#include "rewind/calls.h"
#include "rewind/clocks.h"
#include "rewind/divert.h"
#include "rewind/files.h"
#include "rewind/mappings.h"
#include "rewind/rewinding.h"
#include "rewind/signals.h"
#include "rewind/snapshot.h"
#include "rewind/store.h"
#include "rewind/tally.h"

/* From runtime.ld: the code whose system calls go straight to the kernel.  */
extern const char zzan_rewind_start[] ZZAN_HIDDEN;
extern const char zzan_rewind_end[] ZZAN_HIDDEN;

static struct child
{
  struct zzan_checkpoint checkpoint;
  struct zzan_channels channels;
  bool rewinding;

  /* The robust ones that the program holds, which only a real exit frees.  */
  const struct robust_list *mutexes;

  _Alignas (16) char stack[64 * KIB];
} *child;

bool
zzan_rewinding_p (void)
{
  return __atomic_load_n (&child->rewinding, __ATOMIC_RELAXED);
}

/* Start or stop diverting system calls, as ON says, and return true if the
   kernel agrees.  */

static bool
divert_calls (bool on)
{
  uintptr_t start = (uintptr_t) zzan_rewind_start;
  size_t size = (uintptr_t) zzan_rewind_end - start;
  zzan_page_interceptor = on ? zzan_intercept : NULL;
  return zzan_syscall (SYS_prctl, PR_SET_SYSCALL_USER_DISPATCH,
		       on ? PR_SYS_DISPATCH_ON : PR_SYS_DISPATCH_OFF,
		       on ? start : 0, on ? size : 0) == 0;
}

/* Leave no trace of rewinding that the program would meet, for CAUSE.  */

static void
dismantle (int cause)
{
  child->rewinding = false;
  ZZAN_LEDGER->cause = cause;
  divert_calls (false);
  zzan_remove_shortcuts ();
  zzan_forsake_memory ();
  zzan_close_hidden ();
  zzan_syscall (SYS_prctl, PR_SET_PDEATHSIG, 0);
}

void
zzan_give_up (int cause, ucontext_t *context)
{
  uint64_t mask = zzan_mask_signals (SIG_SETMASK, -1);
  if (zzan_rewinding_p ())
    {
      dismantle (cause);
      mask |= zzan_release_signals (context);
    }
  zzan_mask_signals (SIG_SETMASK, mask);
}

void
zzan_stop_rewinding (void)
{
  if (zzan_page_interceptor)
    zzan_give_up (SYS_clone, NULL);
}

/* Run the program from the checkpoint.  */

__attribute__ ((noreturn))
static void
begin_run (void)
{
  zzan_admit_signals ();
  zzan_resume (&child->checkpoint);
}

/* Tell the fuzzer that the program has exited with STATUS, and wait for its
   next request.  Return true if we are to serve that.  */

static bool
await_input (int status)
{
  if (!zzan_send_status (&child->channels, W_EXITCODE (status & 0xff, 0)))
    {
      ZZAN_LEDGER->cause = ZZAN_REFUSED;
      return false;
    }
  ZZAN_LEDGER->rewound++;
  return zzan_await_request (&child->channels);
}

/* Print the tally, and return true if memory is restored again after that.  */

static bool
print_tally (void)
{
  divert_calls (false);
  zzan_print_tally (ZZAN_LEDGER->rewound + 1);
  return divert_calls (true) && zzan_restore_memory ();
}

/* Undo the run that has just ended.  Return 0, or why not.  */

static int
undo_run (void)
{
  if (child->mutexes && child->mutexes->next != child->mutexes)
    return ZZAN_HELD_MUTEX;
  if (!zzan_restore_signals ())
    return ZZAN_PENDING_SIGNAL;
  if (!zzan_restore_files ())
    return ZZAN_MANY_DESCRIPTORS;
  if (!zzan_restore_memory () || (zzan_options.stats && !print_tally ()))
    return ZZAN_MANY_PAGES;
  return zzan_searches_pay_p () ? 0 : ZZAN_SPARSE;
}

/* Go on from a run that exited with STATUS to the next.  If there is none, the
   server reports our own exit, unless the fuzzer has had its answer.  */

static void
next_run (void *status)
{
  ZZAN_LEDGER->cause = undo_run ();
  if (!ZZAN_LEDGER->cause && await_input ((intptr_t) status))
    begin_run ();
  zzan_syscall (SYS_exit_group, status);
}

void
zzan_end_run (int status)
{
  uint64_t mask = zzan_mask_signals (SIG_SETMASK, -1);
  if (zzan_rewinding_p ())
    zzan_call_on_stack ((void *) (intptr_t) status, next_run,
			child->stack + sizeof child->stack);
  zzan_mask_signals (SIG_SETMASK, mask);
}

/* Take the snapshot, and begin the first run.  */

static void
first_run (void *unused UNUSED)
{
  /* The pages that the server has written since the fork are ours alone now,
     and must be so before we look.  */
  zzan_await_server ();

  zzan_page_interceptor = zzan_intercept;
  if (child->channels.requests >= 0 && child->channels.answers >= 0
      && child->channels.ledger >= 0
      && zzan_record_memory (child->channels.server_memory)
      && divert_calls (true))
    {
      child->rewinding = true;
      begin_run ();
    }
  dismantle (ZZAN_REFUSED);
  zzan_admit_signals ();
  zzan_mask_signals (SIG_BLOCK, zzan_release_signals (NULL));
  zzan_resume (&child->checkpoint);
}

void
zzan_start_rewinding (const struct zzan_channels *channels)
{
  if (!zzan_open_store ())
    {
      ZZAN_LEDGER->cause = ZZAN_REFUSED;
      zzan_syscall (SYS_close, channels->ledger);
      zzan_syscall (SYS_close, channels->server_memory);
      return;
    }

  /* Without its server a child has no snapshot, and no one to reap it.  */
  zzan_syscall (SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
  if (zzan_syscall (SYS_getppid) != channels->server)
    zzan_syscall (SYS_exit_group, 1);

  child = zzan_keep (sizeof *child);
  zzan_watch_signals ();
  zzan_watch_clocks ();
  zzan_watch_files ();
  size_t size;
  zzan_syscall (SYS_get_robust_list, 0, &child->mutexes, &size);
  child->channels = (struct zzan_channels) {
    channels->server,
    zzan_hidden_copy (channels->requests), zzan_hidden_copy (channels->answers),
    zzan_hide (channels->ledger), zzan_hide (channels->server_memory)
  };
  zzan_prepare_shortcuts ();
  if (!zzan_save_checkpoint (&child->checkpoint))
    zzan_call_on_stack (NULL, first_run, child->stack + sizeof child->stack);
}
