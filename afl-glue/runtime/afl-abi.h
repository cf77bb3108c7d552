/* What code with coverage and the runtime beside AFL++'s agree on.

   Compiled code refers to both runtimes weakly or not at all, so that a
   library with coverage also runs in a program that has none.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_AFL_ABI_H
#define REZZAN_AFL_ABI_H

/* The symbol for the entry NAME, and that as a string.  */
#define REZZAN_AFL_NAME(name) __rezzan_afl_v1_##name
#define REZZAN_AFL_STRING(name) "__rezzan_afl_v1_" #name

/* AFL++ logs fewer bytes than this of each operand of a routine.  */
#define REZZAN_AFL_OPERAND 32

/* How a routine reads its two operands.  */

enum rezzan_afl_operands
{
  REZZAN_AFL_BYTES,
  REZZAN_AFL_STRINGS,		/* Each ends at a null byte.  */
  REZZAN_AFL_STD_STRING,	/* Likewise, but the first is a std::string.  */
  REZZAN_AFL_STD_STRINGS	/* Both are.  */
};

#ifndef __cplusplus

#include <stddef.h>
#include <stdint.h>

/* Each module finds AFL++'s variables through one of these.  At first
   they point to stand-ins within the module.  */

struct rezzan_afl_links
{
  uint8_t **map;
  void **comparison_log;
};

/* Number the guards from START to STOP, and connect their module's
   LINKS.  */
void REZZAN_AFL_NAME (attach) (uint32_t *start, uint32_t *stop,
			       struct rezzan_afl_links *links);

/* Return copies of at most SIZE bytes each of FIRST and SECOND, which are
   read as KIND.  The copies lie REZZAN_AFL_OPERAND bytes apart, are
   padded with zeros, and last until the thread's next call.  */
char *REZZAN_AFL_NAME (stage) (const char *first, const char *second,
			       size_t size, enum rezzan_afl_operands kind);

/* The value of __AFL_FUZZ_TESTCASE_LEN.  Unless the input is in shared
   memory, read it into BUFFER.  */
unsigned REZZAN_AFL_NAME (input_size) (uint8_t *buffer);

/* A driver that shows its harness only copies of the input defines this.  */
extern const char REZZAN_AFL_NAME (copies_input);

#endif /* !__cplusplus */
#endif /* REZZAN_AFL_ABI_H */
