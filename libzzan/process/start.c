/* The first stage of start-up, which must precede any token.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/start.h"

#include <sys/auxv.h>
#include <unistd.h>
#include "base/token.h"
#include "process/hooks.h"
#include "process/modules.h"
#include "process/option-table.h"
#include "process/print.h"
#include "process/suppressions.h"

bool zzan_started;

/* The union of the flags of all units loaded so far.  */
static unsigned unit_flags;

static struct zzan_option_texts texts ZZAN_RARE_ARRAY;

char **
zzan_arguments (void)
{
  return (char **) __libc_stack_end + 1;
}

/* Return the environment, even if libc has yet to set `environ'.  That of a
   set-user-ID program counts as empty: with log_path, its caller could write
   anywhere.  */

static const char *const *
environment (void)
{
  static const char *const nothing = NULL;
  if (getauxval (AT_SECURE))
    return &nothing;
  if (environ)
    return (const char *const *) environ;
  const long *argc = __libc_stack_end;
  return (const char *const *) (argc + 1 + *argc + 1);
}

/* SETTING would hide errors from the fuzzer that runs us.  Return true if it
   is to hold all the same, which it does only where we can say so.  */

static bool
may_blind_fuzzer_p (const char *setting)
{
  zzan_print ("ReZZan: with %s, the fuzzer will not see errors as crashes\n",
	      setting);
  return !zzan_print_discarded_p ();
}

static void
read_options (void)
{
  struct zzan_built_in_options built_in
    = { __asan_default_options (), __lsan_default_options () };
  zzan_parse_options (environment (), &built_in, &zzan_options, &texts);
  zzan_options.unusual_comparisons
    = (zzan_options.strict_string_checks || !zzan_options.strict_memcmp
       || zzan_comparisons_hooked_p ());
  zzan_options.watch_heap
    = (zzan_options.max_allocation_size || zzan_options.hard_rss_limit
       || zzan_options.soft_rss_limit || ZZAN_HOOKED_P (__sanitizer_malloc_hook)
       || ZZAN_HOOKED_P (__sanitizer_free_hook));
  if (zzan_options.help)
    zzan_print_options (&zzan_options);

  if (!zzan_options.under_fuzzer)
    return;
  if (zzan_options.disabled)
    zzan_options.disabled = may_blind_fuzzer_p ("REZZAN_DISABLED=1");
  if (!zzan_options.halt_on_error)
    zzan_options.halt_on_error = !may_blind_fuzzer_p ("halt_on_error=0");
}

/* Set the precision from the options or else the units.  */

static void
choose_precision (void)
{
  if (zzan_options.precision != ZZAN_PRECISION_AS_COMPILED)
    zzan_word_precision = zzan_options.precision == ZZAN_PRECISION_WORD;
  else
    zzan_word_precision = ((unit_flags & (REZZAN_UNIT_BYTE | REZZAN_UNIT_WORD))
			   == REZZAN_UNIT_WORD);
}

void
zzan_start (void)
{
  if (zzan_started)
    return;
  zzan_started = true;
  zzan_token_start ();
  zzan_find_loader ();
  read_options ();
  choose_precision ();
  if (zzan_options.suppressions)
    zzan_read_suppressions (zzan_options.suppressions);
  zzan_add_suppressions (__asan_default_suppressions (),
			 "__asan_default_suppressions");
}

unsigned
zzan_add_units (const uint8_t *units, const uint8_t *end)
{
  for (; units < end; units++)
    __atomic_or_fetch (&unit_flags, *units, __ATOMIC_RELAXED);
  choose_precision ();
  return unit_flags;
}

void
zzan_read_msan_options (void)
{
  struct zzan_options *options = &zzan_options, before = *options;
  zzan_parse_msan_options (environment (), __msan_default_options (), options,
			   &texts);
  if (options->suppressions && !before.suppressions)
    zzan_read_suppressions (options->suppressions);
  if (options->help && !before.help)
    zzan_print_options (options);
  if (options->under_fuzzer && before.halt_on_error && !options->halt_on_error)
    options->halt_on_error = !may_blind_fuzzer_p ("halt_on_error=0");
}
