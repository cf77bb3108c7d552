/* Decide when to look for leaks, and what becomes of the process if there are
   any.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/check.h"

#include <stdio_ext.h>
#include "base/streams.h"
#include "heap/allocate.h"
#include "heap/tally.h"
#include "leaks/hints.h"
#include "leaks/print.h"
#include "leaks/suppress.h"
#include "process/hooks.h"
#include "process/print.h"
#include "report/callbacks.h"

/* If a fuzzer's target has more than this on its heap before the first input,
   each search would take longer than an input, so all that is made exempt.  */
#define MOST_OLD_BLOCKS 1024
#define MOST_OLD_BYTES (256 * KIB)

ZZAN_THREAD_LOCAL int zzan_leaks_disabled;
bool zzan_leaks_started;

/* True once the check that stands for the one at exit is made or waived.  */
static bool finished;

/* The latest search.  */

static struct
{
  uint64_t digest;		/* The tally's, after it.  */
  bool cheap;			/* The next is expected to be.  */
} last = { 0, true };

/* What to do about leaks.  */

enum sequel
{
  FORGIVE,			/* Make them exempt.  */
  GO_ON,			/* Report them.  */
  HALT,				/* And end the process.  */
  FLUSH_AND_HALT		/* As `exit' was about to.  */
};

void
zzan_start_leaks (void)
{
  zzan_roots_start ();
  zzan_leak_suppressions_start ();
  zzan_leaks_started = true;
}

__attribute__ ((hot)) bool
zzan_leak_checks_automatic_p (void)
{
  return (zzan_leaks_started && zzan_options.detect_leaks
	  && zzan_options.leak_check_at_exit);
}

/* Make LEAKS exempt, since no input is to blame for them.  */

static void
forgive (const struct zzan_array *leaks)
{
  ZZAN_FOR_EACH (const struct zzan_leak, leak, leaks)
    zzan_heap_exempt (leak->range.low);
  zzan_print ("ReZZan: ignoring %zu block(s) that leaked before the inputs\n",
	      leaks->count);
}

/* Write out the streams that no other thread is using.  From glibc 2.38 on,
   each function that flushes them all would wait for one that is reading.  */

static void
flush_streams (void)
{
  _IO_list_lock ();
  for (FILE *stream = _IO_iter_begin (); stream; stream = stream->_chain)
    if (ftrylockfile (stream) == 0)
      {
	if (__fpending (stream))
	  fflush_unlocked (stream);
	funlockfile (stream);
      }
  _IO_list_unlock ();
}

/* Report GROUPS, of which there is at least one, and act on SEQUEL.  */

static void
report (struct zzan_array *groups, enum sequel sequel)
{
  /* A fuzzer knows a crash by its signal, and seldom reads the text.  */
  bool fatal = (zzan_options.under_fuzzer
		|| (sequel != GO_ON && zzan_options.exitcode != 0));
  if (!zzan_print_discarded_p () || zzan_callbacks_p ())
    zzan_print_leaks (groups);
  if (!fatal)
    return;

  if (sequel == FLUSH_AND_HALT)
    flush_streams ();
  zzan_halt ();
}

/* Look for leaks, act on SEQUEL, and return true if any was reported.
   LIVE_FROM is for a struct zzan_own_frames, and may be 0.  The caller's frame
   ends at SP, and holds only the registers that it has saved.  */

static bool __attribute__ ((noipa))
check_from (enum sequel sequel, uintptr_t live_from, uintptr_t sp)
{
  struct zzan_own_frames frames = {
    .registers = { (uintptr_t) __builtin_dwarf_cfa (), sp }, .sp = sp,
    .live_from = live_from
  };
  zzan_cursor_here (&frames.cursor);
  struct zzan_array leaks = { NULL, 0, 0 }, groups = { NULL, 0, 0 };
  struct zzan_outcome outcome;
  bool suppressed = false;

  /* What a suppressed block points to is no leak either.  */
  for (;; suppressed = true)
    {
      leaks.count = groups.count = 0;
      outcome = zzan_search (&frames, &leaks);
      if (outcome.failure || !leaks.count || sequel == FORGIVE)
	break;
      if (!zzan_group_leaks (&leaks, &groups))
	outcome.failure = "out of memory";
      if (outcome.failure || !zzan_suppress_leaks (&groups))
	break;
    }

  bool reported = !outcome.failure && groups.count;
  if (outcome.failure)
    zzan_print ("ReZZan: cannot look for leaks: %s\n", outcome.failure);
  else if (reported)
    report (&groups, sequel);
  else if (leaks.count)
    forgive (&leaks);
  else if (suppressed && !zzan_options.under_fuzzer)
    zzan_print_leaks (&groups);
  zzan_array_release (&leaks);
  zzan_array_release (&groups);

  /* A search that met new blocks has left hints, with which the next may be
     cheap.  */
  last.cheap = (outcome.cheap || (last.digest != zzan_tally.digest
				  && __libc_single_threaded));
  last.digest = zzan_tally.digest;
  return reported;
}

/* Likewise, with the program's registers saved where a scan can find them.  */

static bool __attribute__ ((noipa))
save_and_check (enum sequel sequel, uintptr_t live_from)
{
  __builtin_unwind_init ();
  bool reported = check_from (sequel, live_from,
			      (uintptr_t) __builtin_dwarf_cfa ());
  __asm__ volatile ("");	/* Keep that from being a tail call.  */
  return reported;
}

/* Likewise, unless the program has turned checks off, or this is one of its
   callbacks during a report.  */

static bool
check (enum sequel sequel, uintptr_t live_from)
{
  return (zzan_leaks_started && !__lsan_is_turned_off () && !zzan_own_turn_p ()
	  && save_and_check (sequel, live_from));
}

/* Likewise, unless the one check of this kind is done.  */

static void
check_finally (enum sequel sequel, uintptr_t live_from)
{
  if (!__atomic_exchange_n (&finished, true, __ATOMIC_RELAXED))
    check (sequel, live_from);
}

void
zzan_check_leaks_once (uintptr_t live_from)
{
  if (zzan_options.detect_leaks)
    check_finally (HALT, live_from);
}

void
zzan_check_leaks_at_exit (void)
{
  if (zzan_leak_checks_automatic_p ())
    check_finally (FLUSH_AND_HALT, ZZAN_PAST_EXIT);
}

/* Many checks are to come.  Keep what makes them quick.  */

static void
expect_many_checks (void)
{
  zzan_keep_tally ();
  zzan_keep_hints ();
}

bool
zzan_check_leaks_recoverably (uintptr_t live_from)
{
  if (zzan_leaks_started && zzan_options.under_fuzzer)
    expect_many_checks ();
  return check (GO_ON, live_from);
}

/* Add the size of BLOCK, unless it is exempt, to the total at DATA.  */

static void
add_size (const struct zzan_block *block, void *data)
{
  if (!zzan_read_record (block->record).exempt)
    *(size_t *) data += block->size;
}

static void
exempt (const struct zzan_block *block, void *data UNUSED)
{
  zzan_heap_exempt (block->start);
}

void
zzan_leaks_before_inputs (uintptr_t live_from)
{
  if (!zzan_leak_checks_automatic_p () || !zzan_options.under_fuzzer)
    return;
  expect_many_checks ();
  zzan_prepare_markers ();

  size_t bytes = 0;
  if (zzan_tally.blocks)
    zzan_heap_visit (add_size, &bytes);
  if (zzan_tally.blocks > MOST_OLD_BLOCKS || bytes > MOST_OLD_BYTES)
    zzan_heap_visit (exempt, NULL);
  check (FORGIVE, live_from);
}

void
zzan_check_leaks_after_input (uintptr_t live_from)
{
  if (!zzan_leak_checks_automatic_p ())
    return;
  expect_many_checks ();

  /* An input that left the same blocks live can only have dropped a pointer to
     an old one, which is too rare to be worth more than a glance.  */
  if (last.digest != zzan_tally.digest)
    check (HALT, live_from);
  else if (last.cheap)
    check (HALT, 0);
}

void
zzan_leaks_after_inputs (void)
{
  if (zzan_options.under_fuzzer)
    finished = true;
}

void
zzan_leaks_before_fork (void)
{
  /* Under a fuzzer, the first fork is the fork server's.  */
  if (zzan_leak_checks_automatic_p () && !zzan_tally.kept)
    zzan_leaks_before_inputs (0);
}

void
zzan_leaks_lost_threads (void)
{
  /* Any block may have been in the hands of one of them.  */
  if (zzan_leaks_started)
    zzan_heap_visit (exempt, NULL);
}
