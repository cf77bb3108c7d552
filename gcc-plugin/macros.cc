/* Predefine the macros by which a program can tell that it is checked.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "cpplib.h"
#include "common/options.h"
#include "macros.h"

/* lto1 has no preprocessor.  */
extern cpp_reader *parse_in __attribute__ ((weak));
extern void cpp_define (cpp_reader *, const char *) __attribute__ ((weak));
extern cpp_options *cpp_get_options (cpp_reader *) __attribute__ ((weak));

namespace {

/* Called when the preprocessor enters FILE.  Define the macros in the first
   pseudo-file, `<built-in>', whose name may be translated.  Source that is
   preprocessed already has had them.  */

void
define_macros (void *file, void *)
{
  static bool done;
  const char *name = static_cast<const char *> (file);
  if (done || name[0] != '<' || strcmp (name, "<stdin>") == 0
      || cpp_get_options (parse_in)->preprocessed)
    return;
  done = true;
  if (unit_settings () & SETTING_CHECKS)
    cpp_define (parse_in, "__SANITIZE_REZZAN__");
  if (unit_settings () & SETTING_ASAN_COMPAT)
    {
      cpp_define (parse_in, "__SANITIZE_ADDRESS__");
      define_feature ("address_sanitizer");
    }
  if (unit_settings () & SETTING_UNINIT)
    {
      cpp_define (parse_in, "__SANITIZE_MEMORY__");
      define_feature ("memory_sanitizer");
    }
}

} // anonymous namespace

void
register_macros (const char *plugin)
{
  register_callback (plugin, PLUGIN_INCLUDE_FILE, define_macros, NULL);
}
