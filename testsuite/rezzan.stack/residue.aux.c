/* Plain code that counts the tokens left on the stack.  */

#include <stdint.h>

extern uint64_t __rezzan_v1_key;

/* Return how many of the COUNT words at WORDS look like tokens.  */

int
count_tokens (const volatile uint64_t *words, int count)
{
  int found = 0;
  for (int i = 0; i < count; i++)
    found += (uint32_t) (words[i] ^ __rezzan_v1_key) >> 8 == 0;
  return found;
}

/* Return the number of tokens in the 32 KiB below the caller.  */

int
tokens_below (void)
{
  return count_tokens ((uint64_t *) __builtin_frame_address (0) - 4096, 4096);
}
