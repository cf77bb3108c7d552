/* The table of options, and its text for help=1.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/option-table.h"

#include "base/cpu.h"
#include "process/print.h"

#define ROW(NAME, SOURCE, TYPE, FIELD, MEANING, ...)			\
  { .name = NAME, .source = ZZAN_##SOURCE, .type = ZZAN_OPTION_##TYPE,	\
    .field = offsetof (struct zzan_options, FIELD), .meaning = MEANING,	\
    __VA_ARGS__ }

/* A flag that ASan has too, under the name of its FIELD.  */
#define SWITCH(FIELD, MEANING) ROW (#FIELD, IN_BOTH, FLAG, FIELD, MEANING)

/* Likewise for LeakSanitizer.  */
#define LEAK_SWITCH(FIELD, MEANING)					\
  ROW (#FIELD, IN_OURS_AND_LSAN, FLAG, FIELD, MEANING)

#define TEXT_IN(FIELD)							\
  .text = offsetof (struct zzan_option_texts, FIELD),			\
  .limit = sizeof ((struct zzan_option_texts *) 0)->FIELD - 1

/* The whole of the address space.  */
#define MOST_BYTES ((size_t) 1 << ZZAN_ADDRESS_BITS)
#define MOST_MEGABYTES (MOST_BYTES >> 20)

const struct zzan_option zzan_option_table[] = {
  ROW ("abort_on_error", IN_BOTH, FLAG, abort_on_error,
       "End in abort after a report, rather than exit."),
  ROW ("exitcode", IN_BOTH, COUNT, exitcode,
       "The exit status after a report; implies abort_on_error=0.",
       .limit = 255),
  ROW ("halt_on_error", IN_BOTH, FLAG, halt_on_error,
       "Stop at the first error."),
  ROW ("log_path", IN_BOTH, TEXT, log_path,
       "Write to this file, with .PID added; or to stderr or stdout.",
       TEXT_IN (log_path)),
  ROW ("symbolize", IN_BOTH, FLAG, symbolize,
       "Give functions, files and lines in stack traces."),
  ROW ("color", IN_BOTH, CHOICE, color,
       "Color reports: auto, always or never.",
       .choices = { "auto", "always", "never" }),
  ROW ("report_name", IN_OURS, TEXT, report_name,
       "The tool's name in reports.", TEXT_IN (report_name)),
  ROW ("suppressions", IN_BOTH, TEXT, suppressions,
       "A file that names errors which are not to be reported.",
       TEXT_IN (suppressions), .optional = true),
  ROW ("log_exe_name", IN_BOTH, FLAG, log_exe_name,
       "Put the program's name in reports and in the log's name."),
  ROW ("log_suffix", IN_BOTH, TEXT, log_suffix,
       "The end of the log's name.", TEXT_IN (log_suffix), .optional = true),
  ROW ("strip_path_prefix", IN_BOTH, TEXT, strip_path_prefix,
       "Leave out of each path all up to the end of this.",
       TEXT_IN (strip_path_prefix), .optional = true),
  ROW ("stack_trace_format", IN_BOTH, TEXT, stack_trace_format,
       "The form of a frame, such as '#%n %p %F %L'.",
       TEXT_IN (stack_trace_format), .optional = true),
  SWITCH (symbolize_inline_frames, "Show the frames of inlined functions."),
  SWITCH (symbolize_vs_style, "Write FILE(LINE) for FILE:LINE."),
  ROW ("dedup_token_length", IN_BOTH, COUNT, dedup_token_length,
       "Follow each stack with the names of this many of its functions.",
       .limit = 256),
  SWITCH (print_summary, "End a report with its SUMMARY line."),
  SWITCH (print_cmdline, "Add the command to a report."),
  SWITCH (suppress_equal_pcs, "With halt_on_error=0, report each place once."),
  SWITCH (disable_coredump, "Leave no core file after a report."),
  ROW ("sleep_before_dying", IN_BOTH, COUNT, sleep_before_dying,
       "The seconds to wait after a report, for a debugger.",
       .limit = INT32_MAX),
  ROW ("sleep_after_init", IN_BOTH, COUNT, sleep_after_init,
       "The seconds to wait at start-up.", .limit = INT32_MAX),

  ROW ("handle_segv", IN_BOTH, LEVEL, handle_segv,
       "Report SIGSEGV; with 2, refuse the program's own handler."),
  ROW ("handle_sigbus", IN_BOTH, LEVEL, handle_sigbus, "Likewise SIGBUS."),
  ROW ("handle_sigfpe", IN_BOTH, LEVEL, handle_sigfpe, "Likewise SIGFPE."),
  ROW ("handle_abort", IN_BOTH, LEVEL, handle_abort, "Likewise SIGABRT."),
  ROW ("handle_sigill", IN_BOTH, LEVEL, handle_sigill, "Likewise SIGILL."),
  ROW ("handle_sigtrap", IN_BOTH, LEVEL, handle_sigtrap, "Likewise SIGTRAP."),
  SWITCH (allow_user_segv_handler, "With 0, a 1 for any of those means 2."),
  SWITCH (use_sigaltstack, "Handle them on a stack of our own."),

  SWITCH (poison_partial, "Report accesses to an object's padding."),
  ROW ("report_globals", IN_BOTH, LEVEL, report_globals,
       "Report accesses beside globals."),
  SWITCH (detect_container_overflow,
	  "Report accesses past the size of an annotated container."),
  ROW ("detect_odr_violation", IN_BOTH, LEVEL, detect_odr_violation,
       "Report a global that two modules define: 1 if in different sizes."),
  ROW ("detect_invalid_pointer_pairs", IN_BOTH, LEVEL,
       detect_invalid_pointer_pairs,
       "Report pointers to two objects that are compared: 1 if neither is null."),
  SWITCH (check_initialization_order,
	  "Report an initializer that uses a global before its own has run."),
  SWITCH (strict_init_order, "Report that even if it happens to have run."),
  ROW ("allocator_frees_and_returns_null_on_realloc_zero", IN_BOTH, FLAG,
       realloc_zero_frees, "With 0, realloc to no bytes returns a block."),
  SWITCH (poison_heap, "Report bad accesses to the heap."),
  SWITCH (allow_user_poisoning, "Let the program poison memory."),
  SWITCH (new_delete_type_mismatch,
	  "Report a delete with another size or alignment."),
  SWITCH (check_malloc_usable_size,
	  "Report malloc_usable_size of what is no block."),
  SWITCH (strict_memcmp, "memcmp reads all its bytes, wherever they differ."),
  SWITCH (strict_string_checks,
	  "A string must be whole, though a call stops early."),
  SWITCH (replace_str, "Check the functions on strings."),
  SWITCH (replace_intrin, "Check memcpy, memmove and memset."),
  SWITCH (intercept_intrin, "The same."),
  SWITCH (intercept_memcmp, "Check memcmp."),
  SWITCH (intercept_memmem, "Check memmem."),
  SWITCH (intercept_send, "Check send and its kin."),
  SWITCH (intercept_stat, "Check stat and its kin."),
  SWITCH (intercept_strchr, "Check strchr, strchrnul and strrchr."),
  SWITCH (intercept_strcmp, "Check strcmp and strncmp."),
  SWITCH (intercept_strlen, "Check strlen and strnlen."),
  SWITCH (intercept_strndup, "Check strndup."),
  SWITCH (intercept_strpbrk, "Check strpbrk."),
  SWITCH (intercept_strspn, "Check strspn and strcspn."),
  SWITCH (intercept_strstr, "Check strstr and strcasestr."),
  SWITCH (intercept_strtok, "Check strtok."),
  SWITCH (check_printf,
	  "Check the format and arguments of printf and its kin."),

  ROW ("quarantine_size", IN_BOTH, BYTES, quarantine_size,
       "As quarantine_size_mb, in bytes.", .limit = MOST_BYTES,
       .optional = true),
  ROW ("malloc_context_size", IN_BOTH, COUNT, malloc_context_size,
       "Frames kept for each allocation and free; 0 under a fuzzer.",
       .limit = 256),
  ROW ("quarantine_size_mb", IN_BOTH, MEGABYTES, quarantine_size,
       "MiB of freed blocks that are kept from reuse.",
       .limit = MOST_MEGABYTES),
  ROW ("redzone", IN_BOTH, BYTES, redzone,
       "The fewest bytes between heap blocks; less than 32 counts as 32.",
       .limit = 2048),
  ROW ("malloc_fill_byte", IN_BOTH, COUNT, malloc_fill_byte,
       "The byte that a new block starts with, unless it is from calloc.",
       .limit = UINT8_MAX),
  ROW ("max_malloc_fill_size", IN_BOTH, COUNT, max_malloc_fill_size,
       "The most bytes of a new block that get it.", .limit = UINT32_MAX),
  ROW ("allocator_may_return_null", IN_BOTH, FLAG, allocator_may_return_null,
       "A failed allocation returns null or throws, and is not reported."),
  ROW ("max_allocation_size_mb", IN_BOTH, MEGABYTES, max_allocation_size,
       "Refuse larger blocks; implies allocator_may_return_null=0.",
       .limit = MOST_MEGABYTES),
  ROW ("hard_rss_limit_mb", IN_BOTH, MEGABYTES, hard_rss_limit,
       "Report if more than this has been resident.", .limit = MOST_MEGABYTES),
  ROW ("soft_rss_limit_mb", IN_BOTH, MEGABYTES, soft_rss_limit,
       "Refuse blocks while more is; implies allocator_may_return_null=0.",
       .limit = MOST_MEGABYTES),
  ROW ("detect_stack_use_after_return", IN_BOTH, LEVEL, fake_frames,
       "Use the wide layout's fake stack; 2 for as compiled."),
  ROW ("alloc_dealloc_mismatch", IN_BOTH, FLAG, alloc_dealloc_mismatch,
       "Report a block freed by the wrong function, as new with free."),
  ROW ("layout", IN_OURS, CHOICE, layout,
       "The heap's layout: compact, wide, or auto for as compiled.",
       .choices = { "auto", "compact", "wide" }),
  ROW ("check_at_exit", IN_OURS, FLAG, check_at_exit,
       "Verify the redzones of all live blocks at exit."),
  ROW ("sample_rate", IN_OURS, COUNT, sample_rate,
       "Samples a CPU second under rezzan-run --sample; 0 for the default.",
       .limit = 1000000),
  ROW ("rewind", IN_OURS, FLAG, rewind,
       "Under AFL++, rewind rather than fork, and let a loop answer the fuzzer."),
  ROW ("stats", IN_OURS, FLAG, stats,
       "Print allocations, memory, quarantine and page faults at exit."),
  ROW ("atexit", IN_BOTH, FLAG, stats, "As stats."),
  SWITCH (print_stats, "Print those figures after a report."),
  SWITCH (detect_leaks,
	  "Look for leaks; 1 by default after -fsanitize=address or leak."),
  SWITCH (leak_check_at_exit, "Do so at exit, and after a fuzzer's inputs."),
  SWITCH (print_suppressions, "List the suppressions that have hidden leaks."),
  ROW ("suppressions", IN_LSAN, TEXT, leak_suppressions,
       "In LSAN_OPTIONS only: another file of suppressions.",
       TEXT_IN (leak_suppressions), .optional = true),
  ROW ("max_leaks", IN_OURS_AND_LSAN, COUNT, max_leaks,
       "The most stacks in a report of leaks; 0 for no limit.",
       .limit = UINT32_MAX),
  ROW ("resolution", IN_OURS_AND_LSAN, COUNT, resolution,
       "Group leaks by this many frames; 0 for all.", .limit = UINT32_MAX),
  LEAK_SWITCH (report_objects, "List each leaked block."),
  LEAK_SWITCH (use_globals, "Pointers in static data keep blocks."),
  LEAK_SWITCH (use_stacks, "So do those on stacks."),
  LEAK_SWITCH (use_registers, "So do those in registers."),
  LEAK_SWITCH (use_tls, "So do those in thread-local storage."),
  LEAK_SWITCH (use_root_regions, "So do those in registered regions."),
  LEAK_SWITCH (use_poisoned, "So do those that the program has poisoned."),
  LEAK_SWITCH (use_unaligned, "So do those that are not aligned."),
  ROW ("report_umrs", IN_OURS_AND_MSAN, FLAG, report_umrs,
       "After -fsanitize=memory, look for uses of uninitialized values."),
  ROW ("poison_in_malloc", IN_OURS_AND_MSAN, FLAG, poison_in_malloc,
       "For that, new heap blocks are uninitialized."),
  ROW ("exit_code", IN_MSAN, COUNT, exitcode,
       "In MSAN_OPTIONS only: as exitcode.", .limit = 255),
  ROW ("help", IN_BOTH, FLAG, help, "Print this list."),
  ROW ("REZZAN_NONCE_SIZE", AS_VARIABLE, CHOICE, precision,
       "61 for byte precision, 64 for word, or auto for as compiled.",
       .choices = { "auto", "61", "64" }),
  ROW ("REZZAN_QUARANTINE_SIZE", AS_VARIABLE, BYTES, quarantine_size,
       "As quarantine_size_mb, in bytes.", .limit = MOST_BYTES),
  ROW ("REZZAN_POOL_SIZE", AS_VARIABLE, BYTES, pool_size,
       "The most bytes that the heap may map for blocks; 0 for no limit.",
       .limit = MOST_BYTES),
  ROW ("REZZAN_STATS", AS_VARIABLE, FLAG, stats, "As stats."),
  ROW ("REZZAN_DISABLED", AS_VARIABLE, FLAG, disabled, "Report nothing."),
  ROW ("REZZAN_RANDOMIZE_HEAP", AS_VARIABLE, FLAG, randomize_heap,
       "Put the heap at a random address, except under a fuzzer."),
  { .name = "" }
};

/* Print the name of OPTION and the value in its FIELD.  */

static void
print_setting (const struct zzan_option *option, const void *field)
{
  size_t number = 0;
  const char *text = NULL;
  switch (option->type)
    {
    case ZZAN_OPTION_FLAG:
      number = *(const bool *) field;
      break;
    case ZZAN_OPTION_LEVEL:
    case ZZAN_OPTION_COUNT:
      number = *(const unsigned *) field;
      break;
    case ZZAN_OPTION_BYTES:
      number = *(const size_t *) field;
      break;
    case ZZAN_OPTION_MEGABYTES:
      number = *(const size_t *) field >> 20;
      break;
    case ZZAN_OPTION_CHOICE:
      text = option->choices[*(const unsigned *) field];
      break;
    case ZZAN_OPTION_TEXT:
      text = *(const char *const *) field ? : "";
      break;
    }
  if (text)
    zzan_print ("  %s=%s\n", option->name, text);
  else
    zzan_print ("  %s=%zu\n", option->name, number);
}

void
zzan_print_options (const struct zzan_options *options)
{
  zzan_print ("Keys of REZZAN_OPTIONS, then variables of their own,"
	      " with their values now:\n");
  for (const struct zzan_option *o = zzan_option_table; o->name[0]; o++)
    {
      print_setting (o, (const char *) options + o->field);
      zzan_print ("      %s\n", o->meaning);
    }
}
