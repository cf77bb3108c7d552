/* Which checks each function and variable gets.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_COMMON_SETTINGS_H
#define REZZAN_COMMON_SETTINGS_H

#include "common/options.h"

/* Install the callbacks of PLUGIN that keep a declaration's settings with
   its code, through cloning, inlining and link-time optimization.  */
void register_settings (const char *plugin);

/* Return true if DECL, its type or the file that defines it is in the list
   IGNORED.  */
bool ignored_p (tree decl, const ignore_list &ignored);

/* Return true if DECL has the attribute no_sanitize for one of SANITIZERS.  */
bool opted_out_p (tree decl, unsigned sanitizers = SANITIZE_ADDRESS);

/* Return the settings for DECL, a function or a static variable: none if
   it is opted out, or was compiled for LTO without the plugin.  */
unsigned settings_of (tree decl);

/* Return true if DECL has all of the settings WANTED.  */

inline bool
enabled_p (tree decl, unsigned wanted)
{
  return (settings_of (decl) & wanted) == wanted;
}

/* Note that the initializer of UNIT gives the global DECL its value, unless
   the ignore list exempts DECL from the check of that.  */
void set_initializing_unit (tree decl, unsigned unit);

/* Return that unit, or 0 if DECL may be used at any time.  */
unsigned initializing_unit (tree decl);

/* Note that the globals of UNIT may be used whenever FUNCTION runs.  */
void set_ready_unit (tree function, unsigned unit);

/* Return true if FUNCTION may run while the variable DECL is forbidden, because
   another unit's initializer has called it.  */
bool may_be_early_p (tree function, tree decl);

/* Return true if the unit's string literals are to have redzones.  */
bool guard_literals_p ();

#endif /* REZZAN_COMMON_SETTINGS_H */
