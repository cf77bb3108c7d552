/* The key of this process's tokens.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <sys/auxv.h>
#include <sys/random.h>
#include "base/kernel.h"
#include "base/token.h"

/* Code that runs during relocation guards its frames with this.  */
#define FIRST_KEY (REZZAN_TAG_BITS | 0x005ac391006db400)

uint64_t zzan_key = FIRST_KEY;
uint64_t REZZAN_ABI_NAME (key) = FIRST_KEY;

/* This copy's definition of that.  The name itself is bound to the first copy's,
   except in a library that was loaded with RTLD_DEEPBIND.  */
extern uint64_t zzan_own_key ZZAN_HIDDEN __attribute__ ((alias (REZZAN_ABI_STRING (key))));

bool zzan_containers_exist;

/* If a sandbox forbids the call, use the random bytes that the kernel gave the
   C library.  Those are the stack protector's canary too, which programs copy,
   so mix them.  */

uint64_t
zzan_random_word (void)
{
  uint64_t word = 0;
  if (zzan_syscall (SYS_getrandom, &word, sizeof word, GRND_NONBLOCK)
      == sizeof word)
    return word;
  const zzan_word *seed = (const zzan_word *) getauxval (AT_RANDOM);
  return (seed[0] ^ seed[1]) * 0x9e3779b97f4a7c15;
}

void
zzan_token_start (void)
{
  /* Another copy of the runtime may have written tokens already.  */
  uint64_t key = REZZAN_ABI_NAME (key);
  if (key == FIRST_KEY)
    key = (zzan_random_word () & REZZAN_NONCE_MASK) | REZZAN_TAG_BITS;

  /* A check looks only at the low half of a word, where bytes 1 and 2 are
     the nonce.  They must not match a run of TAG, which is padding.  */
  if ((uint16_t) (key >> 8) == REZZAN_TAG * 0x101)
    key ^= 0x100;
  zzan_key = zzan_own_key = REZZAN_ABI_NAME (key) = key;
  zzan_scan_start ();
}

void
zzan_guard_end (uintptr_t end, uintptr_t limit, enum rezzan_kind kind)
{
  uintptr_t word = align_up (end, REZZAN_WORD);
  zzan_tag_padding (end);
  *(zzan_word *) word = zzan_token (word, kind, end % REZZAN_WORD);
  zzan_fill (word + REZZAN_WORD, limit, kind);
}
