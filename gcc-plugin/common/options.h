/* The plugin's arguments.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_OPTIONS_H
#define REZZAN_OPTIONS_H

#include "common/ignorelist.h"

/* These are stored in LTO objects, so their values must not change.  */

enum setting
{
  SETTING_CHECKS = 1 << 0,	/* Not opted out.  */
  SETTING_WORD = 1 << 1,
  SETTING_STACK = 1 << 2,
  SETTING_GLOBALS = 1 << 3,
  SETTING_SCOPE = 1 << 4,
  SETTING_WIDE = 1 << 5,
  SETTING_ASAN_COMPAT = 1 << 6,
  SETTING_PRUNE = 1 << 7,
  SETTING_LEAKS = 1 << 8,
  SETTING_UNINIT = 1 << 9,
  SETTING_BOUNDS = 1 << 10,
  SETTING_POINTER_COMPARE = 1 << 11,
  SETTING_POINTER_SUBTRACT = 1 << 12
};

/* Read the arguments in INFO.  Return false after reporting an error.  */
bool parse_options (const plugin_name_args *info);

/* Return the settings that the arguments ask for.  */
unsigned unit_settings ();

/* Return the entries of the ignore lists that they name.  */
const ignore_list &unit_ignore_list ();

/* Likewise, those that end in `=init'.  */
const ignore_list &unit_init_ignore_list ();

/* Likewise, those for the check of unset values.  */
const ignore_list &unit_memory_ignore_list ();

/* And those for bounds=1.  */
const ignore_list &unit_bounds_ignore_list ();

#endif /* REZZAN_OPTIONS_H */
