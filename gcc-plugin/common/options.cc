/* The plugin's arguments.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/text.h"
#include "common/options.h"

namespace {

/* A key with two values, of which the second turns SETTING on.  */

struct choice
{
  const char *key;
  const char *off, *on;
  unsigned setting;
};

const choice choices[] = {
  { "precision", "byte", "word", SETTING_WORD },
  { "stack", "0", "1", SETTING_STACK },
  { "globals", "0", "1", SETTING_GLOBALS },
  { "scope", "0", "1", SETTING_SCOPE },
  { "asan-compat", "0", "1", SETTING_ASAN_COMPAT },
  { "layout", "compact", "wide", SETTING_WIDE },
  { "prune", "0", "1", SETTING_PRUNE },
  { "leaks", "0", "1", SETTING_LEAKS },
  { "uninit", "0", "1", SETTING_UNINIT },
  { "bounds", "0", "1", SETTING_BOUNDS },
  { "pointer-compare", "0", "1", SETTING_POINTER_COMPARE },
  { "pointer-subtract", "0", "1", SETTING_POINTER_SUBTRACT },
  { "checks", "0", "1", SETTING_CHECKS }
};

/* The environment variables that change the keys' defaults.  The first is that
   of the ReZZan paper's tool.  */
const choice variables[] = {
  { "REZZAN_NONCE_SIZE", "61", "64", SETTING_WORD },
  { "REZZAN_DEEP", "0", "1", SETTING_UNINIT | SETTING_BOUNDS | SETTING_WIDE }
};

unsigned settings = (SETTING_CHECKS | SETTING_STACK | SETTING_GLOBALS
		     | SETTING_SCOPE | SETTING_PRUNE | SETTING_ASAN_COMPAT);
ignore_list ignored, init_ignored, memory_ignored, bounds_ignored;
std::vector<std::string> ignore_list_paths;

/* Apply VALUE to CHOICE, which the user wrote after PREFIX.  */

bool
choose (const choice &choice, const char *prefix, const std::string &value)
{
  if (strcasecmp (value.c_str (), choice.on) == 0)
    settings |= choice.setting;
  else if (strcasecmp (value.c_str (), choice.off) == 0)
    settings &= ~choice.setting;
  else
    {
      error ("%<%s%s%> must be %qs or %qs, not %qs", prefix, choice.key,
	     choice.off, choice.on, value.c_str ());
      return false;
    }
  return true;
}

/* Apply ARGUMENT.  */

bool
parse_argument (const plugin_argument &argument)
{
  const char *prefix = "-fplugin-arg-rezzan-";
  std::string value = trim (argument.value ? argument.value : "");
  if (strcasecmp (argument.key, "ignorelist") == 0)
    {
      ignore_list_paths.push_back (value);
      return ignored.read (value, "address", init_ignored);
    }

  std::string keys;
  for (const choice &choice : choices)
    {
      if (strcasecmp (argument.key, choice.key) == 0)
	return choose (choice, prefix, value);
      keys += std::string (choice.key) + ", ";
    }
  error ("unknown argument %<%s%s%>; the keys are %signorelist", prefix,
	 argument.key, keys.c_str ());
  return false;
}

} // anonymous namespace

bool
parse_options (const plugin_name_args *info)
{
  bool ok = true;
  for (const choice &variable : variables)
    {
      const char *text = getenv (variable.key);
      std::string value = trim (text ? text : "");
      ok &= value.empty () || choose (variable, "", value);
    }
  for (int i = 0; i < info->argc; i++)
    ok &= parse_argument (info->argv[i]);
  if (!(settings & SETTING_CHECKS))
    settings &= SETTING_LEAKS;

  /* GCC's passes for transactions crash on the marks of scopes.  */
  if (flag_tm && settings & SETTING_SCOPE)
    {
      settings &= ~SETTING_SCOPE;
      inform (UNKNOWN_LOCATION, "with %<-fgnu-tm%>, ReZZan does not look for use"
	      " after scope");
    }

  ignore_list unwanted;
  if (settings & SETTING_UNINIT)
    for (const std::string &path : ignore_list_paths)
      ok = ok && memory_ignored.read (path, "memory", unwanted);
  if (settings & SETTING_BOUNDS)
    for (const std::string &path : ignore_list_paths)
      ok = ok && bounds_ignored.read (path, "bounds", unwanted);
  return ok;
}

unsigned
unit_settings ()
{
  return settings;
}

const ignore_list &
unit_ignore_list ()
{
  return ignored;
}

const ignore_list &
unit_init_ignore_list ()
{
  return init_ignored;
}

const ignore_list &
unit_memory_ignore_list ()
{
  return memory_ignored;
}

const ignore_list &
unit_bounds_ignore_list ()
{
  return bounds_ignored;
}
