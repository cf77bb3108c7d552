/* Suppressions: lines of the form KIND:PATTERN, which name errors that are
   not to be reported.

   A pattern matches any text that contains it.  A `*' stands for any run of
   characters, and a leading `^' and a trailing `$' for the ends of the text.
   Nothing here calls malloc or takes a lock.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_SUPPRESSIONS_H
#define ZZAN_PROCESS_SUPPRESSIONS_H

#include "base/compiler.h"

enum zzan_suppression_kind
{
  ZZAN_SUPPRESS_NAME,		/* interceptor_name */
  ZZAN_SUPPRESS_VIA_FUNCTION,	/* interceptor_via_fun */
  ZZAN_SUPPRESS_VIA_LIBRARY,	/* interceptor_via_lib */
  ZZAN_SUPPRESS_ODR,		/* odr_violation */
  ZZAN_SUPPRESS_LEAK,		/* leak */
  ZZAN_SUPPRESSION_KINDS
};

struct zzan_suppression
{
  struct zzan_suppression *next;	/* Of its kind, in the order read.  */
  const char *pattern;
  size_t count, bytes;		/* For callers to tally what it has hidden.  */
};

/* Add the suppressions in TEXT, which may be null and which messages call
   ORIGIN.  A bad line gets a message, and the others still hold.  One thread
   at a time may call this or the next.  */
void zzan_add_suppressions (const char *text, const char *origin);

/* Likewise for the file at PATH, or say why it cannot be read.  A relative
   path that leads nowhere is tried from the executable's directory too.  */
void zzan_read_suppressions (const char *path);

/* Return the first suppression of KIND, or null if there is none.  */
struct zzan_suppression *zzan_suppressions (enum zzan_suppression_kind kind);

/* Return true if PATTERN matches TEXT.  */
bool zzan_pattern_matches_p (const char *pattern, const char *text);

/* Return the first of KIND that matches TEXT, or null.  TEXT may be null.  */
struct zzan_suppression *
zzan_match_suppression (enum zzan_suppression_kind kind, const char *text);

#endif /* ZZAN_PROCESS_SUPPRESSIONS_H */
