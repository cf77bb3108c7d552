/* Tell the program of its errors, if it has asked to be told.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/callbacks.h"

#include "base/kernel.h"
#include "base/pages.h"
#include "base/real.h"
#include "process/hooks.h"
#include "process/print.h"

/* The callback for reports gets no more of one than this.  */
#define TRANSCRIPT_SIZE MIB

struct zzan_last_error zzan_last_error;
struct zzan_callbacks zzan_callbacks;
bool zzan_crashing;

/* What has been printed of the current report.  */
static char *transcript;
static size_t transcript_length;

bool
zzan_callbacks_p (void)
{
  return (zzan_callbacks.death || zzan_callbacks.report
	  || ZZAN_HOOKED_P (__asan_on_error)
	  || ZZAN_HOOKED_P (__sanitizer_on_print)
	  || ZZAN_HOOKED_P (__sanitizer_report_error_summary));
}

/* Add the LENGTH bytes of TEXT to the transcript, unless another thread printed
   them.  */

static void
transcribe (const char *text, size_t length)
{
  if (!zzan_own_turn_p ())
    return;
  length = min_size (length, TRANSCRIPT_SIZE - 1 - transcript_length);
  zzan_memmove (transcript + transcript_length, text, length);
  transcript_length += length;
}

void
zzan_begin_report (const struct zzan_report *report,
		   const struct zzan_site *site)
{
  zzan_snprintf (zzan_last_error.name, sizeof zzan_last_error.name, "%s",
		 report->error);
  zzan_last_error.site = *site;
  zzan_last_error.access = report->access;
  __asan_on_error ();

  transcript_length = 0;
  if (zzan_callbacks.report && zzan_map_once (&transcript, TRANSCRIPT_SIZE))
    zzan_print_listener = transcribe;
}

void
zzan_end_report (void)
{
  void (*callback) (const char *) = zzan_callbacks.report;
  zzan_print_listener = NULL;
  if (callback && transcript_length)
    {
      transcript[transcript_length] = '\0';
      callback (transcript);
    }
}

void
zzan_call_death_callback (void)
{
  /* The child of a vfork shares this with its parent.  */
  static int dying;
  int pid = zzan_syscall (SYS_getpid);
  void (*callback) (void) = zzan_callbacks.death;
  if (callback && __atomic_exchange_n (&dying, pid, __ATOMIC_RELAXED) != pid)
    callback ();
}
