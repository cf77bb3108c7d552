/* What the private pages held at the checkpoint.

   A child shares its pages with the server until it writes them, so those that
   `pagemap' says are its own are the ones that it has written.  The first time
   that we find one, we read what it held from the server.  From then on it is
   hot: it takes no more faults, and is compared with that copy after each run.
   So the work is in proportion to what runs write, not to what the server
   holds.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/snapshot.h"

#include <fcntl.h>
#include <sys/mman.h>
#if __has_include (<sys/rseq.h>)
# include <sys/rseq.h>
#endif

#include "base/kernel.h"
#include "base/pages.h"
#include "base/proc.h"
#include "base/real.h"
#include "rewind/files.h"
#include "rewind/store.h"

#define PAGE ZZAN_KERNEL_PAGE

/* The most bytes that are watched, as each search takes time in proportion.  */
#define MOST_WATCHED (4 * GIB)

/* The most hot pages, and the most that a child's later runs may each add.  */
#define MOST_HOT (64 * MIB / PAGE)
#define MOST_NEWLY_HOT (8 * MIB / PAGE)

/* What a new child costs, and what it costs more for each page that it writes,
   in comparisons of a page.  */
#define CHILD_COST 20000
#define HOT_PAGE_COST 40

/* What a fork costs, in unused pages that a search passes over; and the cost of
   how many forks the searches may lose.  */
#define FORK_COST (256 * MIB / PAGE)
#define MOST_FORKS_LOST 128

enum state
{
  UNTOUCHED,		/* It holds zeros, or its file's bytes.  */
  INHERITED,		/* It holds what the server's page does.  */
  GUARD,
  HOT
};

struct hot_page
{
  struct hot_page *next;
  char *page;
  const char *copy;
};

struct zzan_pages
{
  uintptr_t start;
  bool anonymous;
  struct hot_page *hot;
  uint8_t states[];
};

static struct snapshot
{
  int server, pagemap;
  const char *zeros;
  size_t watched;

  /* These count pages.  An idle one is hot, but found unchanged.  */
  size_t hot, hot_before, changed, idle;
  size_t first_idle;		/* In this child's first run.  */
  size_t waste;			/* All idle ones beyond that.  */
  size_t passed;		/* Unused ones searched, beyond forks' cost.  */

  /* The kernel tells the thread here which processor it is on.  */
  uint64_t *processor, saved_processor;

  uint64_t entries[2048];
} *snapshot;

bool
zzan_start_snapshot (int server)
{
  snapshot = zzan_keep (sizeof *snapshot);
  snapshot->server = server;
  snapshot->pagemap = zzan_open_hidden ("/proc/self/pagemap", O_RDONLY);
  snapshot->zeros = zzan_keep_page ();
  snapshot->processor = &snapshot->saved_processor;
#if __has_include (<sys/rseq.h>)
  snapshot->processor
    = (void *) ((char *) __builtin_thread_pointer () + __rseq_offset);
#endif
  return server >= 0 && snapshot->pagemap >= 0;
}

static uint8_t *
state_of (const struct zzan_pages *pages, uintptr_t address)
{
  return (uint8_t *) &pages->states[(address - pages->start) / PAGE];
}

bool
zzan_page_saved_p (const struct zzan_pages *pages, uintptr_t address)
{
  return *state_of (pages, address) == HOT;
}

/* Copy SIZE bytes at the server's ADDRESS to COPY, and return true if they can
   be read.  */

static bool
read_server (void *copy, uintptr_t address, size_t size)
{
  return (zzan_syscall (SYS_pread64, snapshot->server, copy, size, address)
	  == (long) size);
}

/* Make the page at ADDRESS a hot one of PAGES, which is to hold COPY.  */

static bool
make_hot (struct zzan_pages *pages, uintptr_t address, const char *copy)
{
  struct hot_page *hot = zzan_keep (sizeof *hot);
  if (!hot || ++snapshot->hot > MOST_HOT
      || (snapshot->hot_before
	  && snapshot->hot - snapshot->hot_before > MOST_NEWLY_HOT))
    return false;
  *hot = (struct hot_page) { pages->hot, (char *) address, copy };
  pages->hot = hot;
  *state_of (pages, address) = HOT;
  return true;
}

/* Likewise, to hold what it did at the checkpoint.  The server is not asked for
   an untouched page of zeros, since MADV_WIPEONFORK may have made it so.  */

static bool
save_page (struct zzan_pages *pages, uintptr_t address)
{
  if (pages->anonymous && *state_of (pages, address) == UNTOUCHED)
    return make_hot (pages, address, snapshot->zeros);
  char *copy = zzan_keep_page ();
  return (copy && read_server (copy, address, PAGE)
	  && make_hot (pages, address, copy));
}

/* Return true if the page with ENTRY in `pagemap' may have been written.  */

static bool
own_p (uint64_t entry)
{
  return (entry & (ZZAN_PAGE_SWAPPED | ZZAN_PAGE_EXCLUSIVE)
	  && !(entry & ZZAN_PAGE_OF_FILE));
}

/* Call VISIT with each page of the PART of PAGES that is anonymous memory or a
   guard, and with its entry in `pagemap', until it returns false.  */

static ALWAYS_INLINE bool
visit_entries (struct zzan_pages *pages, struct zzan_range part,
	       bool (*visit) (struct zzan_pages *, uintptr_t, uint64_t))
{
  uint64_t *entries = snapshot->entries;
  for (uintptr_t address = part.low; address < part.high;)
    {
      size_t count = min_size ((part.high - address) / PAGE,
			       ARRAY_SIZE (snapshot->entries));
      if (zzan_syscall (SYS_pread64, snapshot->pagemap, entries,
			count * sizeof *entries,
			address / PAGE * sizeof *entries)
	  != (long) (count * sizeof *entries))
	return false;
      size_t unused = 0;
      for (size_t i = 0; i < count; i++, address += PAGE)
	if (!(entries[i] & (ZZAN_PAGE_PRESENT | ZZAN_PAGE_SWAPPED)))
	  unused++;
	else if (!(entries[i] & ZZAN_PAGE_OF_FILE)
		 && !visit (pages, address, entries[i]))
	  return false;
      snapshot->passed += unused;
    }
  return true;
}

/* Note the state at the checkpoint of the page of PAGES at ADDRESS, from its
   ENTRY.  */

static bool
note_page (struct zzan_pages *pages, uintptr_t address, uint64_t entry)
{
  char byte;
  bool guard = entry & ZZAN_PAGE_SWAPPED && !read_server (&byte, address, 1);
  *state_of (pages, address) = guard ? GUARD : INHERITED;
  return true;
}

/* Likewise for a writable one.  If either process has written it since the
   fork, the server's is of no use.  */

static bool
note_writable_page (struct zzan_pages *pages, uintptr_t address, uint64_t entry)
{
  note_page (pages, address, entry);
  if (!own_p (entry) || *state_of (pages, address) == GUARD)
    return true;
  char *copy = zzan_keep_page ();
  if (copy)
    zzan_copy_upwards (copy, (void *) address, PAGE);
  return copy && make_hot (pages, address, copy);
}

struct zzan_pages *
zzan_watch_pages (struct zzan_range range, bool anonymous, bool writable)
{
  size_t size = range.high - range.low;
  struct zzan_pages *pages = NULL;
  if ((snapshot->watched += size) > MOST_WATCHED
      || !(pages = zzan_keep (sizeof *pages + size / PAGE)))
    return NULL;
  pages->start = range.low;
  pages->anonymous = anonymous;

  /* To make a huge page the kernel would give us copies of shared ones, which
     we could then write with no fault.  */
  if (size >= ZZAN_HUGE_PAGE)
    zzan_syscall (SYS_madvise, range.low, size, MADV_NOHUGEPAGE);
  return (visit_entries (pages, range,
			 writable ? note_writable_page : note_page)
	  ? pages : NULL);
}

bool
zzan_save_pages (struct zzan_pages *pages, struct zzan_range part)
{
  for (uintptr_t address = part.low; address < part.high; address += PAGE)
    if (*state_of (pages, address) == INHERITED && !save_page (pages, address))
      return false;
  return true;
}

/* Save the page of PAGES at ADDRESS, if its ENTRY says that it is newly
   written.  */

static bool
save_if_written (struct zzan_pages *pages, uintptr_t address, uint64_t entry)
{
  return (!own_p (entry) || *state_of (pages, address) > INHERITED
	  || save_page (pages, address));
}

bool
zzan_find_written (struct zzan_pages *pages, struct zzan_range part)
{
  return visit_entries (pages, part, save_if_written);
}

bool
zzan_restore_guards (const struct zzan_pages *pages, struct zzan_range part)
{
  for (uintptr_t low = part.low, high; low < part.high; low = high)
    {
      bool guard = *state_of (pages, low) == GUARD;
      for (high = low;
	   high < part.high && (*state_of (pages, high) == GUARD) == guard;)
	high += PAGE;
      if (zzan_syscall (SYS_madvise, low, high - low,
			guard ? MADV_GUARD_INSTALL : MADV_GUARD_REMOVE) != 0)
	return false;
    }
  return true;
}

void
zzan_begin_restoring (void)
{
  snapshot->changed = snapshot->idle = 0;
  snapshot->saved_processor = *snapshot->processor;
}

void
zzan_restore_pages (const struct zzan_pages *pages, struct zzan_range part)
{
  for (const struct hot_page *hot = pages->hot; hot; hot = hot->next)
    if (!zzan_in_range_p (&part, (uintptr_t) hot->page))
      continue;
    else if (zzan_memcmp (hot->page, hot->copy, PAGE) == 0)
      snapshot->idle++;
    else
      {
	zzan_copy_upwards (hot->page, hot->copy, PAGE);
	snapshot->changed++;
      }
}

/* A page stays hot when later runs no longer write it.  As one who rents skis
   buys them once the rent has come to their price, we end the child once such
   pages have cost as much as a new one.  */

bool
zzan_end_restoring (void)
{
  *snapshot->processor = snapshot->saved_processor;
  if (!snapshot->hot_before)
    snapshot->first_idle = snapshot->idle;
  snapshot->hot_before = snapshot->hot;
  snapshot->waste += snapshot->idle - min_size (snapshot->idle,
						snapshot->first_idle);
  return snapshot->waste < CHILD_COST + HOT_PAGE_COST * snapshot->changed;
}

bool
zzan_searches_pay_p (void)
{
  snapshot->passed -= min_size (snapshot->passed, FORK_COST);
  return snapshot->passed < MOST_FORKS_LOST * FORK_COST;
}
