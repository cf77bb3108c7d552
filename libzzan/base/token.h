/* Make, recognize and write tokens.  rezzan-abi.h has their format.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_TOKEN_H
#define ZZAN_BASE_TOKEN_H

#include "rezzan-abi.h"
#include "base/cpu.h"
#include "base/scan.h"

/* A word of the program's memory, whatever its type.  */
typedef uint64_t zzan_word __attribute__ ((may_alias));

/* A byte times this is a word full of it.  */
#define ZZAN_EACH_BYTE (UINT64_MAX / 0xff)
#define ZZAN_ALL_TAGS (REZZAN_TAG * ZZAN_EACH_BYTE)

/* The runtime's copy of the key that compiled code reads.  */
extern uint64_t zzan_key ZZAN_HIDDEN;

/* True once a container has announced its size.  From then on, an object's
   last word may be a token, and the boundary after it may be too low.  */
extern bool zzan_containers_exist ZZAN_HIDDEN;

/* Return a word of the kernel's randomness.  */
uint64_t zzan_random_word (void);

/* Draw the nonce.  */
void zzan_token_start (void);

/* Return the token of KIND and BOUNDARY for HOME.  */

static inline uint64_t
zzan_token (uintptr_t home, enum rezzan_kind kind, unsigned boundary)
{
  return rezzan_token (zzan_key, home, kind, boundary);
}

/* Return true if WORD is a token for some home.  */

static inline bool
zzan_token_like_p (uint64_t word)
{
  return ((word ^ zzan_key) & ~(REZZAN_HOME_MASK | 0xff)) == 0;
}

/* Return true if WORD is a token for HOME.  */

static inline bool
zzan_token_for_p (uint64_t word, uintptr_t home)
{
  return (word ^ zzan_token (home, 0, 0)) <= 0xff;
}

static inline enum rezzan_kind
zzan_token_kind (uint64_t token)
{
  return (token & 0xff) >> REZZAN_KIND_SHIFT;
}

static inline unsigned
zzan_token_boundary (uint64_t token)
{
  return token & REZZAN_BOUNDARY_MASK;
}

/* Return true if TOKEN, which follows the word that holds the byte before END,
   leaves no byte of that word good from END on.  */

static inline bool
zzan_ends_by_p (uint64_t token, uintptr_t end)
{
  return (zzan_token_boundary (token) - 1) % REZZAN_WORD <= (end - 1) % REZZAN_WORD;
}

/* Return true if TOKEN's home is the header of a frame.  */

static inline bool
zzan_frame_token_p (uint64_t token)
{
  return (zzan_token_kind (token) >= REZZAN_KIND_STACK
	  && zzan_token_kind (token) <= REZZAN_KIND_RETURNED);
}

/* Return the home of TOKEN, which lies at or after it, at ADDRESS.  */

static inline uintptr_t
zzan_token_home (uint64_t token, uintptr_t address)
{
  uintptr_t bits = ((token ^ zzan_key) & REZZAN_HOME_MASK) >> REZZAN_HOME_SHIFT;
  return address - (address - bits) % REZZAN_MAX_FRAME;
}

/* Put TAG in the padding of an object that ends at END.  */

static inline void
zzan_tag_padding (uintptr_t end)
{
  for (; end % REZZAN_WORD != 0; end++)
    *(uint8_t *) end = REZZAN_TAG;
}

/* Guard an object that starts on a word and ends at END: put TAG in its
   padding and tokens of KIND from there to LIMIT, at least one.  */
void zzan_guard_end (uintptr_t end, uintptr_t limit, enum rezzan_kind kind);

/* Return true if the tokens in and after its word leave no doubt that the
   byte at ADDRESS is good.  This settles the common case of a string that
   ends where its object does, next to the TAG in the padding.  */

static inline bool
zzan_plainly_good_p (uintptr_t address)
{
  const zzan_word *word = (zzan_word *) align_down (address, REZZAN_WORD);
  if (zzan_token_like_p (word[0])
      || (uintptr_t) (word + 1) % ZZAN_SAFE_READ == 0)
    return false;
  return (!zzan_token_like_p (word[1])
	  || (address % REZZAN_WORD
	      <= (zzan_token_boundary (word[1]) - 1) % REZZAN_WORD));
}

#endif /* ZZAN_BASE_TOKEN_H */
