/* The run-time options.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_OPTIONS_H
#define ZZAN_PROCESS_OPTIONS_H

#include "base/compiler.h"

enum zzan_color
{
  ZZAN_COLOR_AUTO,
  ZZAN_COLOR_ALWAYS,
  ZZAN_COLOR_NEVER
};

enum zzan_layout
{
  ZZAN_LAYOUT_AS_COMPILED,
  ZZAN_LAYOUT_COMPACT,
  ZZAN_LAYOUT_WIDE
};

enum zzan_precision
{
  ZZAN_PRECISION_AS_COMPILED,
  ZZAN_PRECISION_BYTE,
  ZZAN_PRECISION_WORD
};

struct zzan_options
{
  bool abort_on_error;
  bool halt_on_error;
  bool symbolize;
  bool handle_segv;
  bool allocator_may_return_null;
  bool alloc_dealloc_mismatch;
  bool randomize_heap;
  bool stats;
  bool check_at_exit;
  bool help;
  bool disabled;		/* Report nothing.  */
  bool under_fuzzer;		/* Not an option: afl-fuzz runs us.  */
  int exitcode;
  unsigned malloc_context_size;
  unsigned malloc_fill_byte;
  unsigned max_malloc_fill_size;
  unsigned sample_rate;		/* Per CPU second; 0 for the default.  */
  enum zzan_color color;
  enum zzan_layout layout;
  enum zzan_precision precision;
  size_t quarantine_size;	/* These are in bytes.  */
  size_t redzone;
  size_t max_allocation_size;	/* These two are 0 for no limit.  */
  size_t pool_size;
  const char *log_path;		/* Null for standard error.  */
  const char *report_name;
};

#define ZZAN_DEFAULT_OPTIONS						\
  {									\
    .abort_on_error = true, .halt_on_error = true, .symbolize = true,	\
    .handle_segv = true, .allocator_may_return_null = true,		\
    .alloc_dealloc_mismatch = true, .exitcode = 1,			\
    .malloc_context_size = 30, .quarantine_size = (size_t) 64 << 20,	\
    .malloc_fill_byte = 0xbe, .max_malloc_fill_size = 4096,		\
    .redzone = 32, .report_name = "ReZZanSanitizer"			\
  }

/* Holds the defaults until zzan_start has run.  */
extern struct zzan_options zzan_options ZZAN_HIDDEN;

/* True if overflows into an object's padding go unreported: the options
   say so, or every unit loaded was compiled with precision=word.  */
extern bool zzan_word_precision ZZAN_HIDDEN;

#endif /* ZZAN_PROCESS_OPTIONS_H */
