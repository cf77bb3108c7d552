/* The table of options, which feeds both the parser and help=1.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_OPTION_TABLE_H
#define ZZAN_PROCESS_OPTION_TABLE_H

#include "process/option-parser.h"

enum zzan_option_type
{
  ZZAN_OPTION_FLAG,
  ZZAN_OPTION_LEVEL,		/* A flag that may also be 2, as an unsigned.  */
  ZZAN_OPTION_CHOICE,
  ZZAN_OPTION_COUNT,		/* An int or an unsigned.  */
  ZZAN_OPTION_BYTES,
  ZZAN_OPTION_MEGABYTES,	/* Kept in bytes.  */
  ZZAN_OPTION_TEXT
};

/* Where an option's name is looked for.  */

enum zzan_option_source
{
  ZZAN_IN_OURS = 1,		/* As a key of REZZAN_OPTIONS.  */
  ZZAN_IN_ASAN = 2,		/* As a key of ASAN_OPTIONS.  */
  ZZAN_IN_BOTH = 3,
  ZZAN_AS_VARIABLE = 4,
  ZZAN_IN_LSAN = 8,		/* LSAN_OPTIONS, which takes ASan's keys too.  */
  ZZAN_IN_OURS_AND_LSAN = 9,
  ZZAN_IN_MSAN = 16,		/* MSAN_OPTIONS, which takes most of those.  */
  ZZAN_IN_OURS_AND_MSAN = 17
};

/* A row holds no pointer, so the table needs no relocation.  */

struct zzan_option
{
  char name[52];
  enum zzan_option_source source;
  enum zzan_option_type type;
  unsigned field;		/* Its offset in struct zzan_options.  */
  size_t limit;			/* The largest value, or the longest.  */
  unsigned text;		/* Its offset in struct zzan_option_texts.  */
  bool optional;		/* An empty text, or -1, means none.  */
  char choices[3][8];		/* In the order of their enumeration.  */
  char meaning[72];
};

/* Ends with a row that has no name.  */
extern const struct zzan_option zzan_option_table[] ZZAN_HIDDEN;

/* Print each option, with its value in OPTIONS.  */
void zzan_print_options (const struct zzan_options *options);

#endif /* ZZAN_PROCESS_OPTION_TABLE_H */
