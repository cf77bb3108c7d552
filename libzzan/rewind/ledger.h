/* What the fork server and its child both know of their talk with the fuzzer.

   For each input the fuzzer sends a request, and gets a process id and then a
   wait status.  A child that runs many inputs does that talking itself.  It can be
   killed at any instruction, and the server must then carry on from the right
   word.  So the child never notes its progress after the fact: it reads a
   request straight into the ledger, and sends an answer with `sendfile', which
   advances the count there within the same call.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_LEDGER_H
#define ZZAN_REWIND_LEDGER_H

#include <sys/types.h>
#include "rewind/machine.h"

/* Why a run was not rewound: the number of a system call, or one of these.  */

enum zzan_cause
{
  ZZAN_DIED = -1,
  ZZAN_HANDLED_SIGNAL = -2,
  ZZAN_PENDING_SIGNAL = -3,
  ZZAN_LOADED_CODE = -4,
  ZZAN_MANY_DESCRIPTORS = -5,
  ZZAN_MANY_PAGES = -6,
  ZZAN_FOREIGN_CALL = -7,
  ZZAN_PAUSED = -8,
  ZZAN_REFUSED = -9,
  ZZAN_UNFIT_SERVER = -10,
  ZZAN_SPARSE = -11,
  ZZAN_HELD_MUTEX = -12,
  ZZAN_PROC_FILE = -13
};

/* A request says whether the fuzzer has killed the process of the last one.  */
#define ZZAN_NO_REQUEST UINT32_MAX

/* The values of `sent'.  */

enum zzan_sent
{
  ZZAN_SENT_NOTHING = 0,
  ZZAN_SENT_PID = sizeof (int32_t),
  ZZAN_SENT_STATUS = 2 * sizeof (int32_t)
};

struct zzan_ledger
{
  int32_t pid, status;		/* The answers, in their order.  */
  int64_t sent;			/* How many of their bytes have gone.  */
  uint32_t request;		/* One that follows those, if any.  */
  uint32_t server_waits;	/* Set once it writes no more memory.  */
  uint32_t claimed;		/* See zzan_claim_answer.  */
  uint64_t rewound;		/* Counts this child's runs that were.  */
  int cause;			/* Why its last one was not.  */
};

/* The first page of a file, which both have mapped.  */
#define ZZAN_LEDGER ((volatile struct zzan_ledger *) ZZAN_REWIND_PLACE)

/* What a child gets from the server: its id, and some descriptors.  */

struct zzan_channels
{
  int server;
  int requests, answers;	/* The fuzzer's pipes.  */
  int ledger;
  int server_memory;
};

/* Return true if the caller is to answer for this run of a loop.  A child can be
   stopped at any instruction too, and the server would then answer as well.  The
   child's claim lasts until it begins the next run, and the server's for good.  */

static inline bool
zzan_claim_answer (void)
{
  return !__atomic_exchange_n (&ZZAN_LEDGER->claimed, true, __ATOMIC_SEQ_CST);
}

/* For the server.  */

/* Make and map a ledger, and return its descriptor, or -1.  */
int zzan_open_ledger (void);
void zzan_unmap_ledger (void);

/* Give the fuzzer on CHANNELS the id of CHILD, and leave the rest to that.  Return
   its status when it ends or, if FLAGS is WUNTRACED, when it stops in a run.  */
int zzan_delegate (pid_t child, const struct zzan_channels *channels, int flags);

/* After that, send STATUS if the fuzzer awaits one, and read its next request into
   the ledger unless the child has done so.  */
void zzan_take_over (const struct zzan_channels *channels, int status);

/* For the child.  */

/* Wait until the server has left the talking to us.  */
void zzan_await_server (void);

/* Tell the fuzzer on CHANNELS that the run has ended with STATUS, and return true if
   that works.  */
bool zzan_send_status (const struct zzan_channels *channels, int status);

/* Wait for its next request, and return true if we have taken that on.  Otherwise
   we must exit.  */
bool zzan_await_request (const struct zzan_channels *channels);

#endif /* ZZAN_REWIND_LEDGER_H */
