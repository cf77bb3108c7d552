/* Tell the program of its errors, if it has asked to be told.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_CALLBACKS_H
#define ZZAN_REPORT_CALLBACKS_H

#include "report/deliver.h"

/* The latest error.  Its name is empty if there has been none.  */

extern struct zzan_last_error
{
  char name[64];
  struct zzan_site site;
  struct zzan_operand access;
} zzan_last_error ZZAN_HIDDEN;

/* The program's functions, or null.  */

extern struct zzan_callbacks
{
  void (*death) (void);
  void (*report) (const char *text);
} zzan_callbacks ZZAN_HIDDEN;

/* True once some thread has begun to end the process with a report.  */
extern bool zzan_crashing ZZAN_HIDDEN;

/* Return true if the program would notice a report that was left out.  */
bool zzan_callbacks_p (void);

/* The calling thread, in its turn, is about to print REPORT, for SITE; or has
   done so.  */
void zzan_begin_report (const struct zzan_report *report,
			const struct zzan_site *site);
void zzan_end_report (void);

/* The process is about to end because of an error.  Only the first call does
   anything.  */
void zzan_call_death_callback (void);

#endif /* ZZAN_REPORT_CALLBACKS_H */
