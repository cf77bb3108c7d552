/* Make a report name the line of the bad access.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_LINES_H
#define REZZAN_CHECKS_LINES_H

/* Give a location to each access in FUN that an optimizer made without one.  */
void restore_locations (function *fun);

/* If CALL is to a function that the runtime may check, keep the caller's frame
   on the stack while it runs.  */
void keep_caller_frame (gcall *call);

/* Remember the loads of FUN, before a pass that replaces some.  */
void note_loads (function *fun);

/* Give the loads that such a pass has made the lines of those that they
   replace: if it merges neighbouring bytes, or moves a load to a branch.  */
void locate_merged_loads (function *fun);
void locate_moved_loads (function *fun);

#endif /* REZZAN_CHECKS_LINES_H */
