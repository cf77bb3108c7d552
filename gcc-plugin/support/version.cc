/* Check that a plugin is loaded by the GCC that it was built for.

   GCC's own check also compares the arguments of its `configure', which
   change with each of a distribution's updates though the interface does
   not.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "plugin-version.h"
#include "support/version.h"

/* Return the processor in the target that ARGUMENTS configure.  */

static std::string
target_processor (const char *arguments)
{
  const char *option = strstr (arguments, "--target=");
  if (!option)
    return "";
  option += strlen ("--target=");
  return std::string (option, strcspn (option, "- "));
}

bool
gcc_matches_p (const char *plugin, plugin_gcc_version *running)
{
  std::string ours = target_processor (gcc_version.configuration_arguments);
  std::string theirs = target_processor (running->configuration_arguments);
  if (strcmp (running->basever, gcc_version.basever) == 0
      && strcmp (running->datestamp, gcc_version.datestamp) == 0
      && (ours == theirs || ours.empty () || theirs.empty ()))
    return true;

  /* Plain output, as even the diagnostic machinery may have changed.  */
  fprintf (stderr,
	   "error: %s was built for GCC %s %s %s, but this is GCC %s %s %s\n"
	   "note: use that GCC, or rebuild ReZZan after configuring it with"
	   " CC and CXX set to this one\n",
	   plugin, gcc_version.basever, gcc_version.datestamp, ours.c_str (),
	   running->basever, running->datestamp, theirs.c_str ());
  return false;
}

/* This is not a diagnostic, so that -Werror does not make it an error.  */

void
warn_if_gcc_untested (const char *plugin)
{
  if (BUILDING_GCC_MAJOR > REZZAN_NEWEST_GCC && !inhibit_warnings)
    fnotice (stderr,
	     "%s: note: ReZZan is tested with GCC 12 to %d; with GCC %d it may"
	     " report correct code or miss errors\n",
	     plugin, REZZAN_NEWEST_GCC, BUILDING_GCC_MAJOR);
}
