/* Deliver a report whole, and then end the process or go on.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_DELIVER_H
#define ZZAN_REPORT_DELIVER_H

#include <ucontext.h>
#include "base/fault.h"
#include "report/turn.h"

/* Where an error happened: the innermost of the program's frames.  */

struct zzan_site
{
  uintptr_t pc, bp, sp;
  int pid;
};

struct zzan_report
{
  /* The error's name, for the summary.  */
  const char *error;
  /* Print the lines above the stack, and those below it.  The second may
     be null.  */
  void (*headline) (const struct zzan_report *, const struct zzan_site *);
  void (*details) (const struct zzan_report *);
  /* The stack starts here, or if this is null, at the runtime's caller.  */
  const ucontext_t *context;
  /* Or else the stack is these frames, which a twin has seen, if there are any.  */
  const uintptr_t *pcs;
  size_t frame_count;
  /* The program cannot go on, whatever the options say.  */
  bool fatal;
  /* What the error is about, as far as that is known.  */
  struct zzan_operand access;
  /* If the error is in no one place in the code, what the summary says of it
     instead.  */
  const char *subject;
};

/* Print REPORT, unless its place has had one, and end the process if the
   options say so.  This takes little of the caller's stack.  */
void zzan_deliver (const struct zzan_report *report);

/* Say so and sleep for SECONDS, unless that is 0.  */
void zzan_wait_for_debugger (unsigned seconds);

/* End the process after an error, as the options say.  */
void zzan_halt (void) __attribute__ ((noreturn));

/* End the process with SIGNAL's default action.  */
void zzan_die_of (int signal) __attribute__ ((noreturn));

/* Print the ERROR line for SITE, which goes on with FORMAT.  */
#define ZZAN_PRINT_ERROR(site, format, ...)				\
  zzan_print_line (ZZAN_RED, "==%d==ERROR: %s: " format, (site)->pid,	\
		   zzan_options.report_name, __VA_ARGS__)

/* The format for an address.  */
#define ZZAN_ADDRESS "0x%012lx"

#endif /* ZZAN_REPORT_DELIVER_H */
