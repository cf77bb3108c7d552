/* Find uses of unset values by running twins of the process.

   Unset memory holds a pattern.  A twin is a copy of the process that inverts
   the pattern, and that makes no system call: it is told the results of those
   that the real process, the leader, has made.  So the two use the same values,
   one after another, unless an unset bit reaches one.

   A signal handler may call anything here, and errno is kept.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_TWINS_H
#define ZZAN_TWINS_TWINS_H

#include "unwind/cursor.h"

enum zzan_supply
{
  ZZAN_FROM_HEAP,
  ZZAN_FROM_STACK,
  ZZAN_FROM_PROGRAM		/* As by __msan_poison.  */
};

/* A stack that a twin has seen.  */

struct zzan_frames
{
  size_t count;
  uintptr_t pcs[ZZAN_MAX_FRAMES];
};

/* Where some unset memory came from.  */

struct zzan_origin
{
  struct zzan_frames stack;	/* Empty if that is not known.  */
  enum zzan_supply source;
  size_t size;			/* 0 for a variable with no address.  */
  char name[128];
};

/* A use of an unset value.  */

struct zzan_unset_use
{
  struct zzan_frames stack;	/* Empty if it is the caller's.  */
  struct zzan_origin origin;
};

/* Have twins from the next unset memory on, and give REPORT what they find.  */
void zzan_want_twins (void (*report) (const struct zzan_unset_use *));

/* Return false if a use would be compared with nothing.  */
bool zzan_comparing_p (void);

/* The room for the next values that are used.  */

extern struct zzan_window
{
  uint64_t *next, *end;
  bool holds_twins;		/* Compare with them, rather than store.  */
} zzan_window ZZAN_HIDDEN;

void zzan_pass_value_slowly (uint64_t value);

/* VALUE is used.  Send it to the other twin, or compare it with that one's.  */

static ALWAYS_INLINE void
zzan_pass_value (uint64_t value)
{
  uint64_t *next = zzan_window.next;
  if (UNLIKELY (next >= zzan_window.end || !next))
    return zzan_pass_value_slowly (value);
  if (!zzan_window.holds_twins)
    *next = value;
  else if (UNLIKELY (*next != value))
    return zzan_pass_value_slowly (value);
  zzan_window.next = next + 1;
}

/* Likewise for the SIZE bytes at START, as one value.  */
void zzan_pass_bytes (const void *start, size_t size);

/* Make the SIZE bytes at START unset.  They are from SOURCE, and have NAME
   unless that is null.  */
void zzan_fill_pattern (void *start, size_t size, enum zzan_supply source,
			const char *name);

/* Return an unset word for the variable NAME.  */
uint64_t zzan_unset_word (const char *name);

/* Count the SIZE bytes at START as set from now on: the twins get the leader's.  */
void zzan_settle (const void *start, size_t size);

/* Return the leader's VALUE.  */
uint64_t zzan_share_word (uint64_t value);

/* The runtime is about to do what a twin cannot follow, such as to report; and
   it has done so.  These calls nest.  */
void zzan_suspend_twins (void);
void zzan_resume_twins (void);

/* The number of the program's threads goes up or down by CHANGE.  */
void zzan_twins_count_thread (int change);

/* This is a new child of the real process, and has none of its twins.  */
void zzan_leave_twins (void);

/* As the entry serve_twins in rezzan-abi.h.  */
int zzan_serve_with_twins (int (*make_child) (void), int requests, int answers);

#endif /* ZZAN_TWINS_TWINS_H */
