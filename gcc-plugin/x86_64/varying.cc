/* The instructions whose results differ between two copies of a process.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/declarations.h"
#include "x86_64/varying.h"

namespace {

/* These read a counter, a random number or the number of the processor.  Code
   for old assemblers spells some of them in bytes.  */

const char *const instructions[] = {
  "rdtsc", "rdpmc", "rdrand", "rdseed", "rdpid", "rdpru", "cpuid",
  "0x0f,0x31", "0x0f,0x01,0xf9", "0x0f,0xc7", "0x0f,0xa2"
};

} // anonymous namespace

bool
varying_assembly_p (const char *text)
{
  std::string plain;
  for (; *text; text++)
    if (!ISSPACE (*text))
      plain += TOLOWER (*text);
  return std::any_of (std::begin (instructions), std::end (instructions),
		      [&] (const char *name) { return plain.find (name) != plain.npos; });
}

bool
varying_builtin_p (tree decl)
{
  return varying_assembly_p (source_name (decl));
}
