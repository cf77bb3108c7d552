/* The memory outside the heap from which a program can reach its blocks.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_ROOTS_H
#define ZZAN_LEAKS_ROOTS_H

#include "leaks/marker.h"
#include "process/interrupt.h"
#include "unwind/cursor.h"

/* Learn what does not change.  This may allocate.  */
void zzan_roots_start (void);

#define ZZAN_PAST_EXIT UINTPTR_MAX

/* What the thread that asks for a check has in hand.  */

struct zzan_own_frames
{
  struct zzan_range registers;
  uintptr_t sp;			/* All below is dead, or is the check's.  */
  struct zzan_cursor cursor;	/* Just below REGISTERS.  */

  /* The frames just above SP may hold nothing of the program's but registers.
     They end here, or if this is ZZAN_PAST_EXIT, with that of `exit'.  Their
     unused words lie over dead frames, whose pointers would hide leaks.  */
  uintptr_t live_from;
};

enum zzan_effort
{
  ZZAN_LIKELY_ROOTS,		/* Those that are small, or have a hint.  */
  ZZAN_ALL_ROOTS
};

/* Have MARKER scan, to EFFORT, the calling thread, which has FRAMES.  */
void zzan_scan_own_thread (struct zzan_marker *marker,
			   const struct zzan_own_frames *frames,
			   enum zzan_effort effort);

/* Likewise for all of THREAD, which is suspended.  */
void zzan_scan_thread (struct zzan_marker *marker,
		       const struct zzan_suspended *thread);

/* Likewise for what belongs to no thread: the modules' data, the registered
   regions, the arguments and the environment.  */
void zzan_scan_process (struct zzan_marker *marker, enum zzan_effort effort);

/* Likewise for what is not running: the stacks of coroutines, and the results
   of threads that are yet to be joined.  */
void zzan_scan_dormant (struct zzan_marker *marker);

/* Make REGION a root, or undo one such call.  Return false if out of memory,
   or if there was no such call.  No search may be under way.  */
bool zzan_add_root_region (struct zzan_range region);
bool zzan_remove_root_region (struct zzan_range region);

#endif /* ZZAN_LEAKS_ROOTS_H */
