/* Guard the end of a fuzzer's input, which lies in a larger buffer.

   Poison takes the place of the bytes that it covers, and they are put back
   when it is lifted.  The fuzzer writes each input into shared memory while
   this process sleeps, so none may be left there by then, whoever laid it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "afl-abi.h"
#include "aflpp.h"
#include "rezzan-abi.h"
#include "rezzan.h"
#include "turn.h"
#include "twins.h"

/* There is no sanitizer with REZZAN_DISABLED=1.  */
#pragma weak rezzan_poison
#pragma weak rezzan_unpoison
#pragma weak __rezzan_v1_poison_unwritten
#pragma weak __rezzan_v1_begin_inputs
#pragma weak __rezzan_v1_end_input
#pragma weak __rezzan_v1_end_inputs

/* These show what kind of program this is.  __AFL_FUZZ_INIT defines the
   first.  */
extern uint8_t *__afl_fuzz_alt_ptr __attribute__ ((weak));
int LLVMFuzzerRunDriver (int *, char ***, int (*) (const uint8_t *, size_t))
  __attribute__ ((weak));
#pragma weak __rezzan_afl_v1_copies_input

/* How many bytes after an input are poisoned.  */
#define REDZONE 128

/* How much of the shared buffer may hold poison.  */
static uint32_t extent = AFLPP_MAX_INPUT;

/* Whether __AFL_FUZZ_TESTCASE_LEN has guarded this input.  */
static bool guarded;

/* Have POISON guard the end of the SIZE bytes at INPUT.  */

static void
guard (uint8_t *input, uint32_t size, __typeof__ (rezzan_poison) *poison)
{
  /* Poison would pass over the tokens that an earlier process left.  */
  uint32_t end = MIN (size + REDZONE, AFLPP_MAX_INPUT);
  for (volatile uint8_t *byte = input + size; byte < input + end; byte++)
    *byte = 0;
  if (size < end)
    poison (input + size, end - size);
}

unsigned
REZZAN_AFL_NAME (input_size) (uint8_t *buffer)
{
  /* A harness may add a terminator or padding to its input.  */
  __typeof__ (rezzan_poison) *poison = REZZAN_ABI_NAME (poison_unwritten);

  if (__afl_fuzz_ptr)
    {
      if (poison && __real___afl_persistent_loop && !guarded)
	guard (__afl_fuzz_ptr, *__afl_fuzz_len, poison);
      guarded = true;
      return *__afl_fuzz_len;
    }

  /* The input stays in the buffer if there is no more to read.  */
  static uint32_t held;
  if (poison && guarded)
    rezzan_unpoison (buffer + held, REDZONE);
  ssize_t size = read (STDIN_FILENO, buffer, AFLPP_MAX_INPUT);
  *__afl_fuzz_len = size;
  if (size > 0)
    held = size;
  if (poison && (size > 0 || !guarded))
    guard (buffer, held, poison);
  guarded = true;
  return MAX (size, 0);
}

/* End this run, and return whether another begins, of at most COUNT.  */

int
__wrap___afl_persistent_loop (unsigned count)
{
  /* AFL++'s tools may end the fork server alone.  This process would then
     sleep for ever.  */
  static bool started;
  if (!started && getenv ("__AFL_PERSISTENT"))
    prctl (PR_SET_PDEATHSIG, SIGKILL);

  /* The driver for harnesses ends each input itself.  */
  if (!started && REZZAN_ABI_NAME (begin_inputs))
    REZZAN_ABI_NAME (begin_inputs) (__builtin_dwarf_cfa ());
  else if (REZZAN_ABI_NAME (end_input) && !&REZZAN_AFL_NAME (copies_input))
    REZZAN_ABI_NAME (end_input) (__builtin_dwarf_cfa ());
  started = true;

  bool shared = (rezzan_unpoison && __afl_fuzz_ptr
		 && !&REZZAN_AFL_NAME (copies_input));
  if (shared)
    rezzan_unpoison (__afl_fuzz_ptr, extent);
  int more = REZZAN_AFL_NAME (next_turn) (has_twins_p () ? 1 : count);
  if (!more && REZZAN_ABI_NAME (end_inputs))
    REZZAN_ABI_NAME (end_inputs) ();
  if (shared)
    {
      /* AFL++'s own driver poisons as far as the input before went.  */
      static uint32_t previous;
      extent = MAX (previous, *__afl_fuzz_len) + REDZONE;
      previous = *__afl_fuzz_len;
      guarded = false;
      /* AFL++'s own driver counts on the poison that was just lifted.  */
      if (more && LLVMFuzzerRunDriver && !&__afl_fuzz_alt_ptr)
	guard (__afl_fuzz_ptr, *__afl_fuzz_len, rezzan_poison);
    }
  return more;
}
