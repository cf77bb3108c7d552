/* The memory that the processes of an epoch share, and how they wait for each
   other.  A twin may have run wild, so the leader trusts no index from here.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_BOARD_H
#define ZZAN_TWINS_BOARD_H

#include "twins/machine.h"
#include "twins/state.h"

/* How many values the follower may be ahead by.  */
#define ZZAN_RING ((size_t) 1 << 16)

/* How many values a digest stands for, at most.  */
#define ZZAN_BATCH 512

/* The most that one epoch can log.  */
#define ZZAN_LOG_SIZE (256 * MIB)

/* How a twin ends.  These are exit statuses, and unlike a program's own.  */

enum zzan_outcome
{
  ZZAN_PENDING,
  ZZAN_AGREED = 200,		/* It has used the same values as the leader.  */
  ZZAN_DIFFERED,		/* One is different.  */
  ZZAN_STRAYED,			/* It wanted another system call, or died.  */
  ZZAN_CALLED_KERNEL,		/* It made one without the C library.  */
  ZZAN_CONVICTED		/* The difference follows the pattern.  */
};

/* A process sleeps on a bell until another has news for it.  */
typedef uint32_t zzan_bell;

/* Where a keeper takes orders.  It is busy while their counts differ.  */

struct zzan_desk
{
  int keeper;			/* Its id, once it is ready; negative if it failed.  */
  uint32_t pulse;		/* The id, until the kernel marks it as dead.  */
  int twin;			/* The id of its child, or 0.  */
  enum zzan_role role;		/* For the next; ZZAN_ALONE ends the keeper.  */
  uint32_t ordered, done;
  enum zzan_outcome outcome;
  zzan_bell bell;
};

/* What an inquest is about, and what it finds.  */

struct zzan_case
{
  /* The values that a twin with the other pattern had, from use FIRST on.  */
  uint64_t first, count, values[ZZAN_BATCH];

  /* A digest of the real process's values for the same uses.  */
  uint64_t digest;

  /* The first use among those at which the witness had another VALUE, after so
     many FILLS.  */
  uint64_t use, value, fills;

  uint64_t first_suspect;	/* The fill at which the detective starts.  */
  uint64_t probed;		/* What the last probe had there.  */
  bool wants_origin;
  long seconds;			/* The most CPU time that a replay may take.  */
  struct zzan_unset_use finding;
};

#define ZZAN_OWN_LINE _Alignas (ZZAN_CACHE_LINE)

struct zzan_board
{
  /* The real process writes these.  */
  ZZAN_OWN_LINE uint64_t logged;	/* Bytes.  */
  uint64_t compared;			/* Values.  */

  /* And the follower these.  */
  ZZAN_OWN_LINE uint64_t sent;
  uint64_t starved;		/* 1 more than the last position it waited at.  */

  ZZAN_OWN_LINE zzan_bell leaders_bell, twins_bell;

  /* The keeper of the epoch's start; and under a fuzzer, that of the follower
     as it was at the fork server.  */
  ZZAN_OWN_LINE struct zzan_desk first, server;

  /* Under a fuzzer: how many runs are not to be checked, now and after the next one
     that has no verdict.  */
  unsigned runs_to_skip, pause;

  struct zzan_case inquest;
  uint64_t ring[ZZAN_RING];
  char log[ZZAN_LOG_SIZE];
};

#define ZZAN_BOARD ((struct zzan_board *) ZZAN_TWINS_PLACE)

#define ZZAN_LOAD(place) __atomic_load_n (&(place), __ATOMIC_SEQ_CST)
#define ZZAN_STORE_NOW(place, value) \
  __atomic_store_n (&(place), value, __ATOMIC_SEQ_CST)

/* Map a new board, in place of any earlier one, and return true if it is.  */
bool zzan_map_board (void);

/* Wake whoever sleeps on BELL.  */
void zzan_ring (zzan_bell *bell);

/* Sleep on BELL until READY is true of DATA, and return true; or return false
   after about SECONDS, unless that is 0.  */
bool zzan_await (zzan_bell *bell, bool (*ready) (const void *),
		 const void *data, long seconds);

/* Return the time on CLOCK, in milliseconds.  */
long zzan_milliseconds (int clock);

#endif /* ZZAN_TWINS_BOARD_H */
