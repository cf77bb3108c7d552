/* What ties each unit to the runtime.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_MODULE_H
#define REZZAN_MODULE_H

/* Install the callbacks for that, as those of PLUGIN.  */
void register_module (const char *plugin);

/* Note that something in this unit is compiled with SETTINGS.  */
void note_settings_in_use (unsigned settings);

/* Note that this unit has a rezzan_linkage record.  */
void note_linkage_in_use ();

/* Write the directive that enters the table called NAME, in the group of
   the current section, if it has one.  */
void push_table_section (const char *name);

#endif /* REZZAN_MODULE_H */
