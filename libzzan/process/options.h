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

enum zzan_fake_frames
{
  ZZAN_FAKE_FRAMES_OFF,
  ZZAN_FAKE_FRAMES_ON,
  ZZAN_FAKE_FRAMES_AS_COMPILED
};

enum zzan_handling
{
  ZZAN_LEAVE_SIGNAL,
  ZZAN_TAKE_SIGNAL,		/* Until the program installs a handler.  */
  ZZAN_KEEP_SIGNAL
};

struct zzan_options
{
  bool abort_on_error;
  bool halt_on_error;
  bool symbolize;
  bool allocator_may_return_null;
  bool alloc_dealloc_mismatch;
  bool randomize_heap;
  bool rewind;
  bool stats;
  bool check_at_exit;
  bool help;
  bool disabled;		/* Report nothing.  */
  bool under_fuzzer;		/* Not an option: afl-fuzz runs us.  */
  /* Nor is this: an option, a hook or uninit=1 changes what comparisons do.  */
  bool unusual_comparisons;
  int exitcode;
  unsigned malloc_context_size;
  /* Not an option: nonzero if a limit, a hook or uninit=1 sees each block.  */
  unsigned watch_heap;
  /* Nor is this, which says that uninit=1 is in force.  Each call of the C library
     asks, and here that costs a fork child no page fault.  */
  bool twins;
  unsigned malloc_fill_byte;
  unsigned max_malloc_fill_size;
  unsigned sample_rate;		/* Per CPU second; 0 for the default.  */
  enum zzan_color color;
  enum zzan_layout layout;
  enum zzan_precision precision;
  size_t quarantine_size;	/* These are in bytes.  */
  size_t redzone;
  size_t max_allocation_size;	/* These are 0 for no limit.  */
  size_t hard_rss_limit, soft_rss_limit;
  size_t pool_size;
  const char *log_path;		/* Null for standard error.  */
  const char *report_name;

  /* The form of reports.  A text is null if there is none.  */
  const char *suppressions, *log_suffix;
  const char *strip_path_prefix, *stack_trace_format;
  unsigned dedup_token_length, sleep_before_dying, sleep_after_init;
  bool log_exe_name, symbolize_inline_frames, symbolize_vs_style;
  bool print_stats;
  bool print_summary, print_cmdline, suppress_equal_pcs, disable_coredump;

  /* Signals.  */
  bool allow_user_segv_handler, use_sigaltstack;
  enum zzan_handling handle_segv, handle_sigbus, handle_sigfpe;
  enum zzan_handling handle_abort, handle_sigill, handle_sigtrap;

  /* Leaks.  */
  bool detect_leaks, leak_check_at_exit, print_suppressions, report_objects;
  bool detect_leaks_given;	/* If not, the units decide.  */
  bool use_globals, use_stacks, use_registers, use_tls, use_root_regions;
  bool use_unaligned, use_poisoned;
  unsigned max_leaks, resolution;	/* These are 0 for no limit.  */
  const char *leak_suppressions;

  /* Uninitialized values.  */
  bool report_umrs, poison_in_malloc;

  /* Single checks.  */
  unsigned report_globals;
  enum zzan_fake_frames fake_frames;
  bool poison_partial, poison_heap, allow_user_poisoning;
  bool new_delete_type_mismatch, check_malloc_usable_size;
  bool realloc_zero_frees;
  bool detect_container_overflow, check_initialization_order, strict_init_order;
  unsigned detect_odr_violation, detect_invalid_pointer_pairs;
  bool strict_string_checks, strict_memcmp, check_printf;
  bool replace_str, replace_intrin, intercept_intrin;
  bool intercept_memcmp, intercept_memmem, intercept_send, intercept_stat;
  bool intercept_strchr, intercept_strcmp, intercept_strlen, intercept_strndup;
  bool intercept_strpbrk, intercept_strspn, intercept_strstr, intercept_strtok;
};

#define ZZAN_DEFAULT_OPTIONS						\
  {									\
    .abort_on_error = true, .halt_on_error = true, .symbolize = true,	\
    .symbolize_inline_frames = true, .print_summary = true,		\
    .suppress_equal_pcs = true, .handle_segv = ZZAN_TAKE_SIGNAL,	\
    .handle_sigbus = ZZAN_TAKE_SIGNAL, .handle_sigfpe = ZZAN_TAKE_SIGNAL, \
    .allow_user_segv_handler = true, .use_sigaltstack = true,		\
    .poison_partial = true, .poison_heap = true,			\
    .detect_container_overflow = true, .detect_odr_violation = 1,	\
    .allow_user_poisoning = true, .new_delete_type_mismatch = true,	\
    .check_malloc_usable_size = true, .strict_memcmp = true,		\
    .realloc_zero_frees = true, .replace_str = true,			\
    .replace_intrin = true, .intercept_intrin = true,			\
    .intercept_memcmp = true, .intercept_memmem = true,			\
    .intercept_send = true, .intercept_stat = true,			\
    .intercept_strchr = true, .intercept_strcmp = true,			\
    .intercept_strlen = true, .intercept_strndup = true,		\
    .intercept_strpbrk = true, .intercept_strspn = true,		\
    .intercept_strstr = true, .intercept_strtok = true,			\
    .check_printf = true, .report_globals = 1,				\
    .fake_frames = ZZAN_FAKE_FRAMES_AS_COMPILED,			\
    .leak_check_at_exit = true, .print_suppressions = true,		\
    .use_globals = true, .use_stacks = true, .use_registers = true,	\
    .use_tls = true, .use_root_regions = true, .use_poisoned = true,	\
    .allocator_may_return_null = true,					\
    .alloc_dealloc_mismatch = true, .exitcode = 1,			\
    .malloc_context_size = 30, .quarantine_size = (size_t) 64 << 20,	\
    .malloc_fill_byte = 0xbe, .max_malloc_fill_size = 4096,		\
    .rewind = true, .report_umrs = true, .poison_in_malloc = true,	\
    .redzone = 32, .report_name = "ReZZanSanitizer"			\
  }

/* Holds the defaults until zzan_start has run.  */
extern struct zzan_options zzan_options ZZAN_HIDDEN;

/* Return what the options say to do about SIGNAL.  */
enum zzan_handling zzan_signal_handling (int signal);

/* True if overflows into an object's padding go unreported: the options
   say so, or every unit loaded was compiled with precision=word.  */
extern bool zzan_word_precision ZZAN_HIDDEN;

#endif /* ZZAN_PROCESS_OPTIONS_H */
