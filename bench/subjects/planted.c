/* A parser of tagged records, with bugs planted in it.

   A record is a letter, a length byte and that many bytes.  PLANTED_BUG in
   the environment chooses which bug is live, so that a trial times that one
   alone.  None of them crashes a plain build.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

#define PATH_DEPTH 6
#define SLOTS 4
#define BANNER_SIZE 40

uint64_t bench_digest;

struct document
{
  const char *bug;              /* The live bug's name, or null.  */
  uint8_t *slots[SLOTS];        /* Stored texts.  */
  uint8_t *selected;            /* One of those, or null.  */
};

/* Return true if the bug called NAME is live for DOCUMENT.  */

static bool
planted_p (const struct document *document, const char *name)
{
  return document->bug && strcmp (document->bug, name) == 0;
}

/* Store the SIZE bytes at TEXT, less their escapes, in the slot that the
   first one names.  The bug `heap' reads one byte too far after `%%' at the
   end.  */

static void
store_text (struct document *document, const uint8_t *text, size_t size)
{
  uint8_t **slot = &document->slots[text[0] % SLOTS];
  if (*slot)
    return;
  uint8_t *copy = *slot = memcpy (malloc (size), text, size);
  size_t kept = 0;
  for (size_t i = 1; i < size; i++)
    if (copy[i] != '%')
      copy[kept++] = copy[i];
    else if (i + 1 < size && copy[++i] == '%'
	     && (i + 1 < size || planted_p (document, "heap")))
      copy[kept++] = copy[++i];
}

/* Count the lengths of the parts of the SIZE bytes at PATH.  The bug
   `stack' allows one part too many.  */

static void
split_path (const struct document *document, const uint8_t *path, size_t size)
{
  uint8_t lengths[PATH_DEPTH] = { 0 };
  size_t depth = 0, limit = PATH_DEPTH + planted_p (document, "stack");
  for (size_t i = 0; i < size && depth < limit; i++)
    if (path[i] == '/')
      depth += lengths[depth] != 0;
    else
      lengths[depth]++;
  bench_digest += lengths[size % PATH_DEPTH];
}

/* Free SLOT, which the byte FORCE must allow if it is the selected one.  The
   bug `free' then leaves it selected.  */

static void
drop_text (struct document *document, uint8_t **slot, uint8_t force)
{
  if (*slot == document->selected)
    {
      if (force != '!')
	return;
      if (!planted_p (document, "free"))
	document->selected = NULL;
    }
  free (*slot);
  *slot = NULL;
}

/* Quote the first LENGTH bytes of a banner.  The bug `length' allows one byte
   too many, and `unbounded' any number.  A call of memcpy does the reading,
   so a bad length takes the same edges as a good one, and as often.  */

static void
quote_banner (const struct document *document, uint8_t length)
{
  size_t limit = (planted_p (document, "unbounded")
		  ? UINT8_MAX : BANNER_SIZE + planted_p (document, "length"));
  if (length > limit)
    return;
  uint8_t quote[UINT8_MAX + 1] = { 0 };
  uint8_t *volatile banner = calloc (1, BANNER_SIZE);
  memcpy (quote, banner, length);
  bench_digest += quote[length / 2];
  free (banner);
}

/* Apply to DOCUMENT the record of KIND with the SIZE bytes at BODY.  */

static void
apply (struct document *document, uint8_t kind, const uint8_t *body,
       size_t size)
{
  uint8_t **slot = &document->slots[body[0] % SLOTS];
  switch (kind)
    {
    case 'T':
      store_text (document, body, size);
      break;
    case 'P':
      split_path (document, body, size);
      break;
    case 'Q':
      quote_banner (document, body[0]);
      break;
    case 'S':
      document->selected = *slot;
      break;
    case 'D':
      drop_text (document, slot, body[size - 1]);
      break;
    case 'a' ... 'z':
      if (document->selected)
	bench_digest += document->selected[0];
      break;
    }
}

/* Parse the SIZE bytes at DATA.  */

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  struct document document = { .bug = getenv ("PLANTED_BUG") };
  for (size_t at = 0; at + 2 < size; at += 2 + data[at + 1])
    if (data[at + 1] && data[at + 1] <= size - at - 2)
      apply (&document, data[at], data + at + 2, data[at + 1]);
  for (int i = 0; i < SLOTS; i++)
    free (document.slots[i]);
  return 0;
}
