/* Record the stack of each allocation and release.

   A run by hand does this on every call of malloc and free.  Nearly every
   frame is left in the same way: the CFA is %rsp or %rbp plus a constant,
   the return address lies below it, and %rbp may be saved nearby.  Such a
   shortcut fits in one word with the address that it is for, so threads
   share a cache of them without a lock.  Other frames take zzan_step.

   Most stacks have been seen before, and then a few steps lead to their memo.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/own-code.h"
#include "base/pages.h"
#include "process/options.h"
#include "process/unloaded.h"
#include "unwind/cursor.h"
#include "unwind/depot.h"
#include "unwind/memo.h"
#include "unwind/trace.h"

/* A shortcut, from its lowest bit.  */

enum
{
  FROM_RBP = 1 << 0,		/* The CFA's base is not %rsp.  */
  OWN = 1 << 1,			/* The code is the runtime's.  */
  LOADER = 1 << 2,		/* It is the dynamic linker's.  */
  /* Three bits say how many words below the return address %rbp is saved,
     or 0 if it is unchanged.  */
  SAVE_SHIFT = 3,
  SAVE_LIMIT = 8,
  /* The other bits are the CFA's offset.  It counts in bytes, as its low
     bits are free for the above once it is shifted.  */
  OFFSET_SHIFT = 3,
  OFFSET_LIMIT = 1 << 21,
  /* Offsets that stand for the outermost frame, and for any other that
     has no shortcut.  */
  OFFSET_END = 0,
  OFFSET_LONG_WAY = OFFSET_LIMIT - 8,
  SHORTCUT_BITS = 24
};

/* Above the shortcut, an entry of the cache has its generation, and the
   bits of its address that its index does not imply.  */
#define INDEX_BITS 14
#define GENERATION_BITS 7
#define CACHE_ENTRIES (1 << INDEX_BITS)

/* So many of the program's frames go into a memo's key.  */
#define KEY_FRAMES 2

/* A process makes this many walks before it uses memos, whose pages would cost
   a short run more than they save.  Threads may lose counts.  */
#define FIRST_WALKS 20000
static unsigned walks;

static uint64_t *the_cache;

/* After dlclose, other code may come to an address that has an entry.  The
   dynamic linker allocates whenever it loads a module, so each time that
   it does, a new generation starts.  */
static unsigned generation;

/* Return true if RULE loads a word at a fixed distance below the CFA.  */

static bool
saved_p (struct zzan_rule rule)
{
  return (rule.recovery == ZZAN_LOAD && rule.base == ZZAN_CFA
	  && rule.offset < 0 && rule.offset % 8 == 0);
}

/* Return the part of a shortcut that says how to follow ROW.  */

static uint32_t
encode_row (const struct zzan_row *row)
{
  struct zzan_rule cfa = row->cfa;
  struct zzan_rule rip = row->registers[ZZAN_PC];
  struct zzan_rule rbp = row->registers[ZZAN_FP];
  if (rip.recovery == ZZAN_LOST)
    return OFFSET_END;

  unsigned save = saved_p (rbp) ? -rbp.offset / 8 - 1 : 0;
  if (row->signal_frame
      || cfa.recovery != ZZAN_SUM
      || (cfa.base != ZZAN_SP && cfa.base != ZZAN_FP)
      || cfa.offset <= 0 || cfa.offset >= OFFSET_LONG_WAY || cfa.offset % 8
      || row->registers[ZZAN_SP].recovery != ZZAN_UNCHANGED
      || !saved_p (rip) || rip.offset != -8
      || (rbp.recovery != ZZAN_UNCHANGED && (!save || save >= SAVE_LIMIT)))
    return OFFSET_LONG_WAY << OFFSET_SHIFT;
  return (cfa.offset << OFFSET_SHIFT | save << SAVE_SHIFT
	  | (cfa.base == ZZAN_FP ? FROM_RBP : 0));
}

/* Work out the shortcut for the instruction at PC.  */

__attribute__ ((noinline))
static uint32_t
make_shortcut (uintptr_t pc)
{
  struct zzan_row row;
  return ((zzan_find_row (pc, &row) ? encode_row (&row) : OFFSET_END)
	  | (zzan_own_code_p (pc) ? OWN : 0)
	  | (zzan_in_loader_p (pc) ? LOADER : 0));
}

/* Return the shortcut for PC, by way of CACHE in generation AGE.  */

static inline uint32_t
find_shortcut (uint64_t *cache, unsigned age, uintptr_t pc)
{
  uint64_t *slot = &cache[(pc ^ pc >> INDEX_BITS) % CACHE_ENTRIES];
  uint64_t key = (pc >> INDEX_BITS) << GENERATION_BITS | age;
  uint64_t entry = __atomic_load_n (slot, __ATOMIC_RELAXED);
  if (UNLIKELY (entry >> SHORTCUT_BITS != key))
    {
      entry = key << SHORTCUT_BITS | make_shortcut (pc);
      __atomic_store_n (slot, entry, __ATOMIC_RELAXED);
    }
  return entry % (1 << SHORTCUT_BITS);
}

/* Make all the entries of CACHE stale.  */

static void
start_generation (uint64_t *cache)
{
  if (__atomic_add_fetch (&generation, 1, __ATOMIC_RELAXED)
      % (1 << GENERATION_BITS) == 0)
    for (size_t i = 0; i < CACHE_ENTRIES; i++)
      __atomic_store_n (&cache[i], 0, __ATOMIC_RELAXED);
}

/* Store in PCS up to LIMIT of the program's frames from CURSOR outwards,
   by way of CACHE.  Return their number.  Add the words that mattered to
   FOOTPRINT, or if that is null, stop where there is no shortcut.  */

static ALWAYS_INLINE size_t
collect (struct zzan_cursor *cursor, uint64_t *cache, uintptr_t *pcs,
	 size_t limit, struct zzan_footprint *footprint)
{
  unsigned age = (__atomic_load_n (&generation, __ATOMIC_RELAXED)
		  % (1 << GENERATION_BITS));
  uintptr_t *registers = cursor->registers;
  uintptr_t pc = zzan_cursor_pc (cursor);
  uintptr_t sp = registers[ZZAN_SP], bp = registers[ZZAN_FP];
  size_t count = 0;
  /* Where BP came from.  Most functions use it for their own data.  */
  const uintptr_t *bp_slot = NULL;

  for (;;)
    {
      uint32_t shortcut = find_shortcut (cache, age, pc);
      if (!(shortcut & OWN))
	{
	  if (UNLIKELY (shortcut & LOADER) && count == 0)
	    start_generation (cache);
	  pcs[count++] = pc;
	}
      size_t offset = align_down (shortcut >> OFFSET_SHIFT, 8);
      if (count == limit || offset == OFFSET_END)
	return count;

      uintptr_t cfa = (shortcut & FROM_RBP ? bp : sp) + offset;
      size_t save = (shortcut >> SAVE_SHIFT) % SAVE_LIMIT;
      if (LIKELY (offset != OFFSET_LONG_WAY && cfa > sp
		  && cfa <= cursor->readable_high
		  && cfa >= cursor->readable_low + 8 * (save + 1)))
	{
	  const uintptr_t *return_slot = (const uintptr_t *) cfa - 1;
	  if (footprint)
	    {
	      if (shortcut & FROM_RBP && bp_slot)
		zzan_add_to_footprint (footprint, bp_slot);
	      zzan_add_to_footprint (footprint, return_slot);
	    }
	  if (!*return_slot)
	    return count;
	  pc = *return_slot - 1;
	  sp = cfa;
	  if (save)
	    bp = *(bp_slot = return_slot - save);
	  continue;
	}

      if (!footprint)
	return count;
      zzan_spoil_footprint (footprint);

      /* The shortcuts have lost track of the other registers.  */
      if (sp != registers[ZZAN_SP])
	{
	  cursor->known = 1 << ZZAN_PC | 1 << ZZAN_SP | 1 << ZZAN_FP;
	  cursor->interrupted = false;
	  registers[ZZAN_PC] = pc + 1;
	  registers[ZZAN_SP] = sp;
	  registers[ZZAN_FP] = bp;
	}
      if (!zzan_step (cursor))
	return count;
      pc = zzan_cursor_pc (cursor);
      sp = registers[ZZAN_SP];
      bp = registers[ZZAN_FP];
    }
}

/* Return the key for the memo of up to LIMIT frames from CURSOR, by way of
   CACHE.  This leaves CURSOR as it is.  */

static inline uint64_t
memo_key (struct zzan_cursor *cursor, uint64_t *cache, size_t limit)
{
  uintptr_t pcs[KEY_FRAMES];
  size_t count = collect (cursor, cache, pcs, min_size (limit, KEY_FRAMES), NULL);
  uint64_t age = __atomic_load_n (&generation, __ATOMIC_RELAXED);
  uint64_t key = age << 32 | zzan_epoch () << 16 | limit;
  key = zzan_digest (key, cursor->registers[ZZAN_SP]);
  key = zzan_digest (key, cursor->registers[ZZAN_FP]);
  for (size_t i = 0; i < count; i++)
    key = zzan_digest (key, pcs[i]);
  return key;
}

uint32_t
zzan_record_trace (void)
{
  size_t limit = min_size (zzan_options.malloc_context_size, ZZAN_MAX_FRAMES);
  if (limit == 0)
    return 0;
  uint64_t *cache = zzan_map_once (&the_cache, CACHE_ENTRIES * sizeof *cache);
  if (!cache)
    return 0;

  uintptr_t pcs[limit];
  struct zzan_cursor cursor;
  zzan_cursor_here (&cursor);
  const uintptr_t *base = (const uintptr_t *) cursor.registers[ZZAN_SP];

  uint64_t key = 0;
  uint32_t trace;
  unsigned before = __atomic_load_n (&walks, __ATOMIC_RELAXED);
  if (before < FIRST_WALKS)
    __atomic_store_n (&walks, before + 1, __ATOMIC_RELAXED);
  else if ((trace = zzan_recall_trace (key = memo_key (&cursor, cache, limit),
				       base)))
    return trace;

  struct zzan_footprint footprint;
  footprint.base = base;
  footprint.count = 0;
  size_t count = collect (&cursor, cache, pcs, limit, &footprint);
  bool known;
  trace = count ? zzan_depot_add (pcs, count, &known) : 0;
  /* Many stacks never come again.  */
  if (key && trace && known)
    zzan_note_trace (key, &footprint, trace);
  return trace;
}
