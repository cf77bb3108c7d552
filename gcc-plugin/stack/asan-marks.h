/* Make GCC mark where each variable's scope begins and ends.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_STACK_ASAN_MARKS_H
#define REZZAN_STACK_ASAN_MARKS_H

/* Install the callbacks for that, as those of PLUGIN.  */
void register_asan_marks (const char *plugin);

#endif /* REZZAN_STACK_ASAN_MARKS_H */
