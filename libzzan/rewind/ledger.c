/* Talk to the fuzzer, as a fork server or as its child, by way of the ledger.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/ledger.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "base/kernel.h"
#include "base/pages.h"

int
zzan_open_ledger (void)
{
  if (zzan_soft_limit (RLIMIT_FSIZE) < sizeof *ZZAN_LEDGER)
    return -1;
  int file = zzan_syscall (SYS_memfd_create, "rezzan-ledger", MFD_CLOEXEC);
  if (zzan_syscall (SYS_ftruncate, file, sizeof *ZZAN_LEDGER) == 0
      && zzan_syscall (SYS_mmap, ZZAN_LEDGER, sizeof *ZZAN_LEDGER,
		       PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED_NOREPLACE,
		       file) == (long) ZZAN_LEDGER)
    return file;
  zzan_syscall (SYS_close, file);
  return -1;
}

void
zzan_unmap_ledger (void)
{
  zzan_unmap ((uintptr_t) ZZAN_LEDGER, sizeof *ZZAN_LEDGER);
}

/* Make system call NUMBER on the fuzzer's PIPE, for one WORD.  Without a fuzzer
   the server has no more to do.  */

static void
transfer (long number, int pipe, volatile void *word)
{
  if (zzan_syscall (number, pipe, word, sizeof (int32_t)) != sizeof (int32_t))
    zzan_syscall (SYS_exit_group, 1);
}

/* With signals blocked, wait for CHILD as `wait4' does with FLAGS, and return its
   status.  As with AFL++'s handler, SIGTERM ends first the child and then us.  */

static int
await_change (pid_t child, int flags)
{
  static const uint64_t news = (ZZAN_SIGNAL_BIT (SIGCHLD)
				| ZZAN_SIGNAL_BIT (SIGTERM));
  int status = 0;
  long changed;
  while (!(changed = zzan_syscall (SYS_wait4, child, &status, flags | WNOHANG)))
    if (zzan_syscall (SYS_rt_sigtimedwait, &news, NULL, NULL, sizeof news)
	== SIGTERM)
      {
	zzan_syscall (SYS_kill, child, SIGKILL);
	zzan_syscall (SYS_wait4, child);
	zzan_syscall (SYS_exit_group, 0);
      }
  if (changed != child)
    zzan_syscall (SYS_exit_group, 1);
  return status;
}

int
zzan_delegate (pid_t child, const struct zzan_channels *channels, int flags)
{
  /* A handler would write memory.  */
  uint64_t mask = zzan_mask_signals (SIG_SETMASK, -1);

  volatile struct zzan_ledger *ledger = ZZAN_LEDGER;
  ledger->pid = child;
  ledger->request = ZZAN_NO_REQUEST;
  ledger->sent = ZZAN_SENT_PID;
  transfer (SYS_write, channels->answers, &ledger->pid);
  ledger->server_waits = true;
  zzan_syscall (SYS_futex, &ledger->server_waits, FUTEX_WAKE, 1);

  /* A child that has begun to answer must go on to the next run.  */
  int status;
  while (WIFSTOPPED (status = await_change (child, flags)) && !zzan_claim_answer ())
    zzan_syscall (SYS_kill, child, SIGCONT);
  zzan_mask_signals (SIG_SETMASK, mask);
  return status;
}

void
zzan_take_over (const struct zzan_channels *channels, int status)
{
  volatile struct zzan_ledger *ledger = ZZAN_LEDGER;
  if (ledger->sent == ZZAN_SENT_PID)
    transfer (SYS_write, channels->answers, &status);
  if (ledger->request == ZZAN_NO_REQUEST || ledger->sent == ZZAN_SENT_PID)
    transfer (SYS_read, channels->requests, &ledger->request);
}

void
zzan_await_server (void)
{
  while (!ZZAN_LEDGER->server_waits)
    zzan_syscall (SYS_futex, &ZZAN_LEDGER->server_waits, FUTEX_WAIT, false);
}

/* Send the ledger's next answer on CHANNELS, and return true if it went.  */

static bool
answer (const struct zzan_channels *channels)
{
  return (zzan_syscall (SYS_sendfile, channels->answers, channels->ledger,
			&ZZAN_LEDGER->sent, sizeof (int32_t)) == sizeof (int32_t));
}

bool
zzan_send_status (const struct zzan_channels *channels, int status)
{
  ZZAN_LEDGER->status = status;
  ZZAN_LEDGER->request = ZZAN_NO_REQUEST;
  return answer (channels);
}

bool
zzan_await_request (const struct zzan_channels *channels)
{
  volatile struct zzan_ledger *ledger = ZZAN_LEDGER;
  zzan_syscall (SYS_read, channels->requests, &ledger->request,
		sizeof ledger->request);
  if (ledger->request != 0)
    return false;
  ledger->sent = ZZAN_SENT_NOTHING;
  return answer (channels);
}
