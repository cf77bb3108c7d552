/* AddressSanitizer's calls that name code and data.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <limits.h>
#include "base/proc.h"
#include "globals/globals.h"
#include "process/print.h"
#include "process/start.h"
#include "process/unloaded.h"
#include "report/location.h"
#include "report/turn.h"

/* A request to write FORMAT for ADDRESS into the ROOM bytes at NEXT.  */

struct request
{
  uintptr_t address;
  const char *format;
  char *next;
  size_t room;
  unsigned number;
};

/* Add a string for LOCATION to the request DATA, and end the list after it.  */

static void
add_string (const struct zzan_location *location, void *data)
{
  struct request *request = data;
  if (request->room < 2)
    return;
  size_t length = zzan_format_location (request->next, request->room,
					request->format, location,
					request->number++);
  length = min_size (length + (length != 0), request->room - 1);
  request->next += length;
  request->room -= length;
  *request->next = '\0';
}

/* Serve the request DATA, which is for code.  */

static void
name_code (void *data)
{
  zzan_locate_pc (((struct request *) data)->address, zzan_epoch (),
		  zzan_chosen_detail (), add_string, data);
}

/* Add to the request DATA a string for the variable at LOCATION, if there is
   one.  If it is checked, its own record tells where it was defined.  */

static void
add_variable (const struct zzan_location *location, void *data)
{
  struct zzan_location variable = *location;
  struct zzan_object global;
  char file[PATH_MAX];
  if (zzan_find_global (location->pc, &global) && global.place)
    {
      /* The place is FILE:LINE:COLUMN.  */
      size_t length = min_size (zzan_snprintf (file, sizeof file, "%s",
					       global.place), sizeof file - 1);
      for (unsigned colons = 0; length && colons < 2;)
	colons += file[--length] == ':';
      const char *line = file + length + 1;
      file[length] = '\0';
      variable.file = length ? file : NULL;
      variable.line = length ? zzan_take_number (&line, 10) : 0;
      variable.function = variable.function ? : global.name;
    }
  if (variable.function)
    add_string (&variable, data);
}

/* Serve the request DATA, which is for data.  */

static void
name_data (void *data)
{
  zzan_locate_pc (((struct request *) data)->address, zzan_epoch (),
		  ZZAN_OUTERMOST, add_variable, data);
}

/* Have SERVE write FORMAT for ADDRESS into the SIZE bytes of TEXT.  */

static void
symbolize (void (*serve) (void *), uintptr_t address, const char *format,
	   char *text, size_t size)
{
  if (size == 0)
    return;
  *text = '\0';
  zzan_start ();
  zzan_with_turn (serve, &(struct request) { address, format, text, size, 0 });
}

/* PC is a return address, so the call lies just before it.  */

ZZAN_SHARED_CALL void
__sanitizer_symbolize_pc (void *pc, const char *format, char *text, size_t size)
{
  symbolize (name_code, (uintptr_t) pc - 1, format, text, size);
}

ZZAN_SHARED_CALL void
__sanitizer_symbolize_global (void *address, const char *format, char *text,
			      size_t size)
{
  symbolize (name_data, (uintptr_t) address, format, text, size);
}

/* If a module holds PC, put its path in the SIZE bytes of PATH and PC's place
   in it in *OFFSET, either of which may be null, and return true.  */

ZZAN_SHARED_CALL int
__sanitizer_get_module_and_offset_for_pc (void *pc, char *path, size_t size,
					  void **offset)
{
  struct zzan_module module;
  if (!zzan_find_module ((uintptr_t) pc, &module))
    return false;
  if (path)
    zzan_snprintf (path, size, "%s", zzan_module_name (&module));
  if (offset)
    *offset = (char *) pc - module.bias;
  return true;
}
