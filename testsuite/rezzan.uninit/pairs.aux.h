/* A table of cases, each in a good form and a bad one.

   With no argument the program lists them.  With `good' it runs them all in
   that form, and with a name it runs that one in the other.  The file defines
   FOR_EACH_CASE (X), where X takes a name and a statement, and then says
   RUN_CASES.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdlib.h>
#include <string.h>
#include "test.h"

static volatile int bad;

/* A result goes here, which is no use of it.  */
static volatile long sink;

/* Return a block that starts with the SIZE bytes at DATA, and is otherwise
   unset.  In the bad form, so are the last LACKING of those.  */

__attribute__ ((unused)) static void *
partial (const void *data, size_t size, size_t lacking)
{
  return memcpy (hide (malloc (size + 64)), data, size - (bad ? lacking : 0));
}

/* In the bad form the string lacks its terminator, the bytes of a literal their
   last, and the value all of itself.  */
#define STRING(text) \
  ((__typeof__ (&*text)) partial (text, sizeof text, sizeof *text))
#define BYTES(text) ((char *) partial (text, sizeof text - 1, 1))
#define VALUE(type, value)						\
  ({									\
    type value_ = value;						\
    *(type *) partial (&value_, sizeof value_, sizeof value_);		\
  })

#define DEFINE_CASE(name, ...)						\
  __attribute__ ((noipa)) static void					\
  case_##name (void)							\
  {									\
    __VA_ARGS__;							\
  }

#define RUN_CASE(name, ...)						\
  if (argc == 1)							\
    puts (#name);							\
  else if (!bad || strcmp (argv[1], #name) == 0)			\
    case_##name ();

#define RUN_CASES							\
  FOR_EACH_CASE (DEFINE_CASE)						\
  int									\
  main (int argc, char **argv)						\
  {									\
    bad = argc > 1 && strcmp (argv[1], "good") != 0;			\
    FOR_EACH_CASE (RUN_CASE)						\
    return 0;								\
  }
