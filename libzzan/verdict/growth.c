/* Find out whether a container has grown, or is growing, unannounced.

   Whole poison does not prove an overflow, for two reasons.

   Code that does not announce growth may have checked code make the new
   element: its constructor, memmove, or the one copy of a template that the
   linker kept.  So a write is excused if such code is among its callers.

   And a new element may leave the poison as it was, by chance or because its
   constructor writes nothing.  Only the vector itself knows then, so we look
   for that in memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "verdict/growth.h"

#include "base/own-code.h"
#include "base/text.h"
#include "base/token.h"
#include "process/threads.h"
#include "unwind/cursor.h"
#include "verdict/vector-search.h"

/* Return true if PC is in a library that runs the program's code, and grows
   none of its containers.  */

static bool
system_code_p (uintptr_t pc)
{
  struct zzan_module module;
  if (zzan_own_code_p (pc))
    return true;
  if (!zzan_find_module (pc, &module) || zzan_executable_p (&module))
    return false;
  const char *name = zzan_base_name (module.path);
  return (zzan_in_libc_p (pc) || zzan_in_loader_p (pc)
	  || zzan_after (name, "libstdc++.so") || zzan_after (name, "libgomp.so"));
}

/* Move CURSOR out to the first function that would grow the container of
   FAULT unannounced.  Return false if there is none.  */

static bool
find_silent_caller (struct zzan_cursor *cursor, const struct zzan_fault *fault)
{
  do
    {
      struct zzan_row row;
      uintptr_t pc = zzan_cursor_pc (cursor);
      if (system_code_p (pc))
	return false;
      if (!zzan_find_row (pc, &row) || !row.checked
	  || (fault->vector && (row.code_flags & REZZAN_CODE_SILENT_VECTORS)))
	return true;
      if (row.code_flags & REZZAN_CODE_ENTRY)
	return false;
    }
  while (zzan_step (cursor));
  return false;
}

uintptr_t
zzan_excuse_growth (const struct zzan_fault *fault,
		    enum zzan_direction direction)
{
  if (fault->error != ZZAN_CONTAINER_OVERFLOW)
    return 0;

  struct zzan_cursor cursor;
  zzan_cursor_here (&cursor);
  uintptr_t here = cursor.registers[ZZAN_SP];
  zzan_leave_runtime (&cursor);
  uintptr_t sp = cursor.registers[ZZAN_SP];
  struct zzan_range dead = {
    zzan_on_own_stack_p (sp) ? zzan_self->stack.low : here - ZZAN_SAFE_READ, sp
  };

  /* No caller can be growing a vector that is younger than it.  */
  const struct zzan_object *object = &fault->object;
  if (direction == ZZAN_WRITE && find_silent_caller (&cursor, fault)
      && !zzan_local_vector_p (fault, sp, cursor.registers[ZZAN_SP]))
    return (object->storage == ZZAN_NO_OBJECT ? UINTPTR_MAX
	    : object->start + object->size);
  return object->storage == ZZAN_HEAP_BLOCK ? zzan_grown_middle (fault, dead) : 0;
}
