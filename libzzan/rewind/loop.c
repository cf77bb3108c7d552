/* Let a program with a loop of its own answer the fuzzer itself.

   In AFL++'s persistent mode a child stops itself after each input.  The server
   wakes to tell the fuzzer, and again to continue the child.  For a short input
   that takes as long as the run.  So here too the server sleeps, and the child
   does the talking.  Nothing is rewound.

   Whenever the child cannot be sure of that, it stops as usual, and AFL++'s server
   looks after it from then on.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <fcntl.h>
#include <sys/single_threaded.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "rezzan-abi.h"
#include "base/kernel.h"
#include "process/options.h"
#include "rewind/ledger.h"

/* One of the child's descriptors, and what it was open on.  */

struct descriptor
{
  int number;
  dev_t device;
  ino_t inode;
};

static struct
{
  bool answers;			/* This child may do so.  */
  struct zzan_channels channels;
  struct descriptor own[3];	/* Those of the channels.  */
} loop;

/* Return the description of descriptor NUMBER, or of none if it is closed.  */

static struct descriptor
describe (int number)
{
  struct stat status = { 0 };
  if (zzan_syscall (SYS_fstat, number, &status) != 0)
    return (struct descriptor) { .number = -1 };
  return (struct descriptor) { number, status.st_dev, status.st_ino };
}

/* Return true if the program has neither closed nor replaced our descriptors.  */

static bool
channels_intact_p (void)
{
  for (size_t i = 0; i < ARRAY_SIZE (loop.own); i++)
    {
      struct descriptor now = describe (loop.own[i].number);
      if (now.number < 0 || now.device != loop.own[i].device
	  || now.inode != loop.own[i].inode)
	return false;
    }
  return true;
}

/* In a new child, copy CHANNELS to where neither AFL++ closes them nor the program's
   own descriptors get other numbers for it.  */

static void
keep_channels (const struct zzan_channels *channels)
{
  int given[] = { channels->requests, channels->answers, channels->ledger };
  for (size_t i = 0; i < ARRAY_SIZE (loop.own); i++)
    loop.own[i] = describe (zzan_syscall (SYS_fcntl, given[i], F_DUPFD_CLOEXEC,
					  channels->answers + 1));
  zzan_syscall (SYS_close, channels->ledger);
  loop.channels = (struct zzan_channels) { .requests = loop.own[0].number,
					   .answers = loop.own[1].number,
					   .ledger = loop.own[2].number };
  loop.answers = true;
}

/* Let CHILD serve the fuzzer on CHANNELS.  Return once the next request has been
   read: true if CHILD has gone on to serve that in AFL++'s own way, and false if it
   has ended.  */

static bool
supervise (pid_t child, const struct zzan_channels *channels)
{
  int status = zzan_delegate (child, channels, WUNTRACED);
  zzan_take_over (channels, status);
  if (!WIFSTOPPED (status))
    return false;

  bool killed = ZZAN_LEDGER->request != 0;
  zzan_syscall (SYS_kill, child, killed ? SIGKILL : SIGCONT);
  if (killed)
    zzan_syscall (SYS_wait4, child);
  return !killed;
}

/* Another thread of the server could take the signal that tells of the child.  */

ZZAN_EXPORT int
REZZAN_ABI_NAME (serve_loop) (int (*make_child) (void), int requests, int answers)
{
  struct zzan_channels channels = { .requests = requests, .answers = answers };
  while (zzan_options.rewind && __libc_single_threaded
	 && (channels.ledger = zzan_open_ledger ()) >= 0)
    {
      pid_t child = make_child ();
      if (child == 0)
	keep_channels (&channels);
      if (child <= 0)
	return child;
      zzan_syscall (SYS_close, channels.ledger);
      bool lives = supervise (child, &channels);
      zzan_unmap_ledger ();
      if (lives)
	return child;
    }
  return make_child ();
}

/* Only a stop would keep other threads out of the map while the fuzzer reads it.  */

ZZAN_EXPORT int
REZZAN_ABI_NAME (await_turn) (void)
{
  if (!loop.answers)
    return false;
  zzan_await_server ();
  loop.answers = (__libc_single_threaded
		  && zzan_syscall (SYS_getpid) == ZZAN_LEDGER->pid
		  && channels_intact_p () && zzan_claim_answer ());
  if (!loop.answers)
    return false;

  /* Likewise with signal handlers.  */
  uint64_t mask = zzan_mask_signals (SIG_SETMASK, -1);
  loop.answers = zzan_send_status (&loop.channels, W_STOPCODE (SIGSTOP));
  if (loop.answers && !zzan_await_request (&loop.channels))
    zzan_syscall (SYS_exit_group, 0);
  ZZAN_LEDGER->claimed = false;
  zzan_mask_signals (SIG_SETMASK, mask);
  return loop.answers;
}
