/* The vector loops of scan.c, which includes this once for each width.

   LOOP (NAME) names a function, LOOP_TARGET its instruction set and
   LOOP_WIDTH the bytes in a vector.  LOOP_PLACES lists the offsets of a
   vector's words, and LOOP_SIGNS gathers the signs of its half words.
   Each loop stops where less than a vector is left before END, or sooner,
   and returns where it stopped.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

typedef uint64_t LOOP (words)
  __attribute__ ((vector_size (LOOP_WIDTH), aligned (8), may_alias));
typedef uint32_t LOOP (halves)
  __attribute__ ((vector_size (LOOP_WIDTH), aligned (8), may_alias));

/* The signs of the words' low halves, and of all.  */
#define LOOP_ALL ((1 << LOOP_WIDTH / 4) - 1)
#define LOOP_LOW (LOOP_ALL & 0x55)

/* The homes of the vector at ADDRESS, shifted but not yet masked, and how
   they change from one vector to the next.  */
#define LOOP_HOMES(address) \
  (((LOOP (words)) LOOP_PLACES + (address)) << REZZAN_HOME_SHIFT)
#define LOOP_STEP ((uint64_t) LOOP_WIDTH << REZZAN_HOME_SHIFT)

/* Write tokens of KIND from START on.  */

__attribute__ ((target (LOOP_TARGET))) static inline uintptr_t
LOOP (fill) (uintptr_t start, uintptr_t end, enum rezzan_kind kind)
{
  uint64_t token = zzan_token (0, kind, 0);
  LOOP (words) homes = LOOP_HOMES (start);
  for (; start + LOOP_WIDTH <= end; start += LOOP_WIDTH, homes += LOOP_STEP)
    *(LOOP (words) *) start = (homes & REZZAN_HOME_MASK) ^ token;
  return start;
}

/* Skip the words from START on whose low half is not a token's.  */

__attribute__ ((target (LOOP_TARGET))) static inline uintptr_t
LOOP (skip_data) (uintptr_t start, uintptr_t end)
{
  uint32_t half = zzan_key | 0xff;
  for (; start + 2 * LOOP_WIDTH <= end; start += 2 * LOOP_WIDTH)
    {
      const LOOP (halves) *p = (const LOOP (halves) *) start;
      if (LOOP_SIGNS (((p[0] | 0xff) == half) | ((p[1] | 0xff) == half))
	  & LOOP_LOW)
	break;
    }
  for (; start + LOOP_WIDTH <= end; start += LOOP_WIDTH)
    {
      const LOOP (halves) *p = (const LOOP (halves) *) start;
      int found = LOOP_SIGNS ((*p | 0xff) == half) & LOOP_LOW;
      if (found)
	return start + 4 * __builtin_ctz (found);
    }
  return start;
}

/* Skip the vectors from START on that hold only their own tokens.  */

__attribute__ ((target (LOOP_TARGET))) static inline uintptr_t
LOOP (skip_tokens) (uintptr_t start, uintptr_t end)
{
  uint64_t token = zzan_key | 0xff;
  LOOP (words) homes = LOOP_HOMES (start);
  for (; start + LOOP_WIDTH <= end; start += LOOP_WIDTH, homes += LOOP_STEP)
    {
      LOOP (words) found = *(const LOOP (words) *) start | 0xff;
      LOOP (words) wanted = (homes & REZZAN_HOME_MASK) ^ token;
      if (LOOP_SIGNS ((LOOP (halves)) found == (LOOP (halves)) wanted)
	  != LOOP_ALL)
	break;
    }
  return start;
}

#undef LOOP
#undef LOOP_TARGET
#undef LOOP_WIDTH
#undef LOOP_PLACES
#undef LOOP_SIGNS
#undef LOOP_ALL
#undef LOOP_LOW
#undef LOOP_HOMES
#undef LOOP_STEP
