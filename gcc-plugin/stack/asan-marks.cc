/* Make GCC mark where each variable's scope begins and ends.

   The gimplifier does so only for AddressSanitizer.  So -fsanitize=address
   is turned on after parsing, when it can no longer define macros or add
   calls, and off again before any pass would instrument for it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "langhooks.h"
#include "common/options.h"
#include "stack/asan-marks.h"

namespace {

void (*gcc_parse_file) ();

/* Parse the unit, and then turn the option on.  */

void
parse_file ()
{
  gcc_parse_file ();
  unsigned wanted = SETTING_STACK | SETTING_SCOPE;
  if (in_lto_p || (unit_settings () & wanted) != wanted)
    return;
  flag_sanitize |= SANITIZE_ADDRESS;
  flag_sanitize_address_use_after_scope = 1;
}

/* Turn it off, now that the unit has been gimplified.  */

void
start_ipa (void *, void *)
{
  if (in_lto_p)
    return;
  flag_sanitize &= ~SANITIZE_ADDRESS;
  flag_sanitize_address_use_after_scope = 0;
}

} // anonymous namespace

void
register_asan_marks (const char *plugin)
{
  gcc_parse_file = lang_hooks.parse_file;
  lang_hooks.parse_file = parse_file;
  register_callback (plugin, PLUGIN_ALL_IPA_PASSES_START, start_ipa, NULL);
}
