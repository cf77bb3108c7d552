/* A private view of the program's memory.

   The kernel copies each line in when it is first wanted, so a wild address
   or a device's registers give a failure and no fault.  Stores change only
   the copy.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef SAMPLER_VIEW_H
#define SAMPLER_VIEW_H

#include <sys/types.h>
#include "base/compiler.h"

#define VIEW_LINE 256
#define VIEW_LINES 128

/* A number, if it is known.  */

struct value
{
  uint64_t bits;
  bool known;
};

struct view_line
{
  uint8_t bytes[VIEW_LINE];
  uint64_t unknown[VIEW_LINE / 64];	/* A bit for each byte.  */
};

struct view
{
  pid_t thread;
  unsigned count;		/* Of the lines in use.  */
  uintptr_t starts[VIEW_LINES];
  struct view_line lines[VIEW_LINES];
};

/* Empty VIEW, for use by THREAD, the caller.  */
void view_reset (struct view *view, pid_t thread);

/* Copy up to SIZE bytes at ADDRESS to BUFFER, and return how many could be
   read.  */
size_t view_copy (struct view *view, uintptr_t address, uint8_t *buffer,
		  size_t size);

/* Return the SIZE bytes at ADDRESS, which are at most 8.  */
struct value view_load (struct view *view, uintptr_t address, unsigned size);

/* Put VALUE in the SIZE bytes at ADDRESS, which are at most 8 if it is
   known.  Return false if they are not in view.  */
bool view_store (struct view *view, uintptr_t address, unsigned size,
		 struct value value);

#endif /* SAMPLER_VIEW_H */
