/* The table in which the runtime finds a module's globals.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_GLOBALS_TABLE_H
#define REZZAN_GLOBALS_TABLE_H

/* The SIZE bytes of the variable DECL, or of a string literal if that is
   null, have just been written, after LEFT bytes of redzone.  Write RIGHT more
   bytes of redzone, and the object's records.  */
void output_redzone_and_record (tree decl, HOST_WIDE_INT size, unsigned left,
				unsigned right);

#endif /* REZZAN_GLOBALS_TABLE_H */
