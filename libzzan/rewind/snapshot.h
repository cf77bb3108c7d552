/* What the private pages held at the checkpoint.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_SNAPSHOT_H
#define ZZAN_REWIND_SNAPSHOT_H

#include "rewind/machine.h"

/* The pages of one mapping.  Each function that returns a truth value returns
   false if the kernel refuses, or the pages are too many.  */
struct zzan_pages;

/* SERVER reads the fork server's memory.  */
bool zzan_start_snapshot (int server);

/* Take note of the mapping at RANGE, which is as it was at the checkpoint.  It
   is ANONYMOUS or a file's, and WRITABLE now or not.  Return null on failure.  */
struct zzan_pages *zzan_watch_pages (struct zzan_range range, bool anonymous,
				     bool writable);

/* Return true if the page at ADDRESS is one of PAGES that will be restored.  */
bool zzan_page_saved_p (const struct zzan_pages *pages, uintptr_t address);

/* See to it that the PART of PAGES will be restored: where it is about to be
   discarded, or where it has been written.  */
bool zzan_save_pages (struct zzan_pages *pages, struct zzan_range part);
bool zzan_find_written (struct zzan_pages *pages, struct zzan_range part);

/* Give the PART of PAGES the guard pages that it had, and no others.  */
bool zzan_restore_guards (const struct zzan_pages *pages,
			  struct zzan_range part);

/* Restore the PART of PAGES, between calls of the other two.  The last returns
   false if a new child would soon have paid for itself.  */
void zzan_begin_restoring (void);
void zzan_restore_pages (const struct zzan_pages *pages,
			 struct zzan_range part);
bool zzan_end_restoring (void);

/* Call this after each run.  Return false once the searches for written pages
   have cost far more than forks would, which pay nothing for unused pages.  */
bool zzan_searches_pay_p (void);

#endif /* ZZAN_REWIND_SNAPSHOT_H */
