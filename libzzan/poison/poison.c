/* Memory that the program itself has poisoned.

   Tokens overwrite what they poison, so the contents are kept in a table.
   As with AddressSanitizer, a word can be poisoned from any byte to its end,
   but not at its start alone: poisoning rounds its end down and unpoisoning
   rounds its start down.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "poison/poison.h"

#include "base/token.h"
#include "poison/table.h"
#include "process/print.h"

bool zzan_poison_exists;
size_t zzan_narrowest_poison = REZZAN_MIN_REDZONE;
struct zzan_range zzan_unwritten;

/* A call that changes the poison from START to END.  */

struct change
{
  uintptr_t start, end;
  zzan_writable_test *writable;
  uintptr_t known;		/* A word that WRITABLE has accepted.  */
};

/* Return true if CHANGE may write the word at WORD.  */

static bool
writable_p (struct change *change, uintptr_t word)
{
  if ((word ^ change->known) >= ZZAN_SAFE_READ && !change->writable (word))
    return false;
  change->known = word;
  return true;
}

/* Return true if TOKEN is the program's poison for the word at WORD.  */

static bool
user_token_p (uint64_t token, uintptr_t word)
{
  return (zzan_token_for_p (token, word)
	  && zzan_token_kind (token) == REZZAN_KIND_USER);
}

/* Make COUNT the number of poisoned bytes in the word at WORD, in ENTRY.
   Whatever unchecked code has written over the poison stays.  Return by how
   many the entry's poisoned words have grown.  */

static int
set_poisoned (struct zzan_poison_entry *entry, uintptr_t word, unsigned count)
{
  size_t index = zzan_poison_index (word);
  unsigned old = entry->poisoned[index];
  uint8_t *bytes = (uint8_t *) word, *saved = (uint8_t *) &entry->saved[index];

  if (old == REZZAN_WORD && user_token_p (*(zzan_word *) word, word))
    *(zzan_word *) word = entry->saved[index];
  else if (old != REZZAN_WORD)
    for (unsigned i = REZZAN_WORD - old; i < REZZAN_WORD; i++)
      if (bytes[i] == REZZAN_TAG)
	bytes[i] = saved[i];

  /* A signal handler may jump out of this.  So the table lists poison from
     before it is written until after it is removed.  */
  __atomic_signal_fence (__ATOMIC_SEQ_CST);
  entry->saved[index] = *(zzan_word *) word;
  __atomic_store_n (&entry->poisoned[index], count, __ATOMIC_RELEASE);
  __atomic_signal_fence (__ATOMIC_SEQ_CST);
  if (count == REZZAN_WORD)
    *(zzan_word *) word = zzan_token (word, REZZAN_KIND_USER, 0);
  else if (count != 0)
    zzan_tag_padding (word + REZZAN_WORD - count);
  return (count != 0) - (old != 0);
}

/* If the word at WORD is the program's poison, give it the boundary of the
   word before, for CHANGE.  */

static void
update_boundary (struct change *change, uintptr_t word)
{
  if (zzan_poisoned_bytes (word) != REZZAN_WORD || !writable_p (change, word))
    return;

  /* The word may be the first of another thread's object, which that thread
     is unpoisoning and filling.  */
  uint64_t old = __atomic_load_n ((zzan_word *) word, __ATOMIC_RELAXED);
  uint64_t new
    = zzan_token (word, REZZAN_KIND_USER,
		  -zzan_poisoned_bytes (word - REZZAN_WORD) % REZZAN_WORD);
  if (old != new && user_token_p (old, word))
    __atomic_compare_exchange_n ((zzan_word *) word, &old, new, false,
				 __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

/* Return the words of CHANGE that are in the span at SPAN.  */

static struct zzan_range
words_in_span (const struct change *change, uintptr_t span)
{
  return (struct zzan_range) {
    max_size (span, align_down (change->start, REZZAN_WORD)),
    min_size (span + ZZAN_POISON_SPAN, change->end)
  };
}

/* Poison the word at WORD, in ENTRY, as far as CHANGE reaches.  The result is
   that of set_poisoned.  */

static int
poison_word (const struct change *change, struct zzan_poison_entry *entry,
	     uintptr_t word)
{
  /* A redzone keeps its own tokens.  */
  if (zzan_token_like_p (*(zzan_word *) word))
    return 0;
  return set_poisoned (entry, word,
		       max_size (word + REZZAN_WORD
				 - max_size (word, change->start),
				 entry->poisoned[zzan_poison_index (word)]));
}

/* A zzan_poison_visitor.  Extend the poison in the words that have some
   already, for the change at DATA.  */

static int
extend_poison (struct zzan_poison_entry *entry, uintptr_t span, void *data)
{
  struct zzan_range words = words_in_span (data, span);
  if (writable_p (data, words.low))
    for (uintptr_t word = words.low; word < words.high; word += REZZAN_WORD)
      if (entry->poisoned[zzan_poison_index (word)] != 0)
	poison_word (data, entry, word);
  return 0;
}

/* Poison the other words of CHANGE in the span at SPAN.  Return false if out
   of memory.  */

static bool
add_poison (struct change *change, uintptr_t span)
{
  struct zzan_range words = words_in_span (change, span);
  if (!writable_p (change, words.low))
    return true;
  struct zzan_poison_entry *entry = zzan_acquire_poison_entry (span);
  if (!entry)
    return false;

  int added = 0;
  for (uintptr_t word = words.low; word < words.high; word += REZZAN_WORD)
    if (zzan_poisoned_bytes (word) == 0)
      added += poison_word (change, entry, word);
  zzan_release_poison_entry (entry, added);
  return true;
}

/* Note that some poison may be narrower than a redzone.  */

static void
note_narrow_poison (void)
{
  if (zzan_narrowest_poison != REZZAN_WORD)
    __atomic_store_n (&zzan_narrowest_poison, REZZAN_WORD, __ATOMIC_RELAXED);
}

void
zzan_poison (uintptr_t start, uintptr_t end, zzan_writable_test *writable)
{
  static bool said;
  if (start >= end)
    return;
  if (!zzan_poison_exists)
    __atomic_store_n (&zzan_poison_exists, true, __ATOMIC_RELAXED);
  if (end - start < REZZAN_MIN_REDZONE)
    note_narrow_poison ();

  struct change change = { start, end, writable, UINTPTR_MAX };
  zzan_visit_poison (start, end, extend_poison, &change);
  for (uintptr_t span = align_down (start, ZZAN_POISON_SPAN); span < end;
       span += ZZAN_POISON_SPAN)
    if (!add_poison (&change, span)
	&& !__atomic_test_and_set (&said, __ATOMIC_RELAXED))
      zzan_print ("ReZZan: out of memory; some regions are not poisoned\n");

  uintptr_t first = align_down (start, REZZAN_WORD);
  update_boundary (&change, first + REZZAN_WORD);
  update_boundary (&change, first);
  update_boundary (&change, end);
}

/* A zzan_poison_visitor.  Unpoison the bytes of the change at DATA.  */

static int
remove_poison (struct zzan_poison_entry *entry, uintptr_t span, void *data)
{
  struct change *change = data;
  struct zzan_range words = words_in_span (change, span);
  bool mapped = writable_p (change, words.low);
  int added = 0;
  for (uintptr_t word = words.low; word < words.high; word += REZZAN_WORD)
    {
      uint8_t *old = &entry->poisoned[zzan_poison_index (word)];
      unsigned count
	= word + REZZAN_WORD - min_size (word + REZZAN_WORD, change->end);
      if (count >= *old)
	continue;
      if (mapped)
	added += set_poisoned (entry, word, count);
      else
	*old = 0, added--;
    }
  return added;
}

/* Return true if a run of poisoned words starts at WORD, goes on in steps of
   STEP bytes, and is narrower than a redzone.  */

static bool
narrow_run_p (uintptr_t word, int step)
{
  size_t width = 0;
  while (width < REZZAN_MIN_REDZONE
	 && zzan_poisoned_bytes (word) == REZZAN_WORD)
    width += REZZAN_WORD, word += step;
  return width != 0 && width < REZZAN_MIN_REDZONE;
}

void
zzan_unpoison (uintptr_t start, size_t size, zzan_writable_test *writable)
{
  if (size == 0 || !zzan_poison_exists)
    return;
  struct change change = {
    start, start + min_size (size, UINTPTR_MAX / 2), writable, UINTPTR_MAX
  };
  zzan_visit_poison (change.start, change.end, remove_poison, &change);
  uintptr_t before = align_down (start, REZZAN_WORD) - REZZAN_WORD;
  uintptr_t after = align_up (change.end, REZZAN_WORD);
  update_boundary (&change, after);
  if (zzan_narrowest_poison != REZZAN_WORD
      && (narrow_run_p (before, -REZZAN_WORD)
	  || narrow_run_p (after, REZZAN_WORD)))
    note_narrow_poison ();
}

/* A zzan_writable_test for zzan_unwritten, which stays mapped.  */

static bool
always_writable_p (uintptr_t word __attribute__ ((unused)))
{
  return true;
}

void
zzan_prepare_write (uintptr_t start, size_t size)
{
  if (start >= zzan_unwritten.high)
    return;
  uintptr_t low = max_size (start, zzan_unwritten.low);
  uintptr_t high = start + min_size (size, zzan_unwritten.high - start);
  if (low < high)
    zzan_unpoison (low, high - low, always_writable_p);
}

/* A call of zzan_visit_hidden_words.  */

struct tour
{
  struct change words;
  void (*visit) (uint64_t, void *);
  void *data;
};

/* A zzan_poison_visitor.  Show the saved words to the tour at DATA.  */

static int
show_saved (struct zzan_poison_entry *entry, uintptr_t span, void *data)
{
  const struct tour *tour = data;
  struct zzan_range words = words_in_span (&tour->words, span);
  for (uintptr_t word = words.low; word < words.high; word += REZZAN_WORD)
    if (entry->poisoned[zzan_poison_index (word)] != 0)
      tour->visit (entry->saved[zzan_poison_index (word)], tour->data);
  return 0;
}

void
zzan_visit_hidden_words (struct zzan_range range,
			 void (*visit) (uint64_t, void *), void *data)
{
  struct tour tour = { { .start = range.low, .end = range.high }, visit, data };
  if (range.low < range.high)
    zzan_visit_poison (range.low, range.high, show_saved, &tour);
}

bool
zzan_poisoned_p (uintptr_t address)
{
  return (address % REZZAN_WORD
	  >= REZZAN_WORD - zzan_poisoned_bytes (align_down (address,
							    REZZAN_WORD)));
}
