/* Report the errors in calls of the C library, unless a suppression or an
   option excuses them.

   A wrapper pays nothing to make itself known.  Its frame is the outermost of
   the runtime's, and a table of symbols has its names.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/call-errors.h"

#include "base/own-code.h"
#include "base/text.h"
#include "process/options.h"
#include "process/symbols.h"
#include "process/unloaded.h"
#include "report/location.h"
#include "report/report.h"
#include "report/suppress.h"
#include "report/turn.h"
#include "unwind/cursor.h"
#include "unwind/depot.h"

/* The options that turn the checks of some functions off, with patterns for
   the names of those.  */

#define SWITCH(field, patterns) \
  { offsetof (struct zzan_options, field), patterns }
#define INTRINSICS "^memcpy\0^memmove\0^memset\0"

static const struct
{
  unsigned field;
  char patterns[40];
} switches[] = {
  SWITCH (replace_str, "^str\0^stp\0^wcs\0^wcp\0^ato\0index$\0"),
  SWITCH (replace_intrin, INTRINSICS),
  SWITCH (intercept_intrin, INTRINSICS),
  SWITCH (intercept_memcmp, "^memcmp\0"),
  SWITCH (intercept_memmem, "^memmem$\0"),
  SWITCH (intercept_send, "^send$\0^sendto$\0^send*msg$\0"),
  SWITCH (intercept_stat, "stat$\0stat64$\0statat\0^statx$\0"),
  SWITCH (intercept_strchr, "^str*chr\0"),
  SWITCH (intercept_strcmp, "^strcmp$\0^strncmp$\0"),
  SWITCH (intercept_strlen, "^strlen$\0^strnlen$\0"),
  SWITCH (intercept_strndup, "^strndup$\0"),
  SWITCH (intercept_strpbrk, "^strpbrk$\0"),
  SWITCH (intercept_strspn, "^str*spn$\0"),
  SWITCH (intercept_strstr, "^str*str$\0"),
  SWITCH (intercept_strtok, "^strtok\0"),
  SWITCH (check_printf, "printf\0")
};

/* Return true if switch I is off.  */

static bool
off_p (size_t i)
{
  return !*(const bool *) ((const char *) &zzan_options + switches[i].field);
}

bool
zzan_may_excuse_calls_p (void)
{
  for (size_t i = 0; i < ARRAY_SIZE (switches); i++)
    if (off_p (i))
      return true;
  return (zzan_suppressions (ZZAN_SUPPRESS_NAME)
	  || zzan_suppressions (ZZAN_SUPPRESS_VIA_FUNCTION)
	  || zzan_suppressions (ZZAN_SUPPRESS_VIA_LIBRARY));
}

/* A call that has made an error.  Its words up to the last of PCS are a key in
   the depot, which remembers each decision.  */

struct call
{
  const char *function;		/* If it is known without WRAPPER.  */
  size_t count;
  struct
  {
    uintptr_t excused, direction;
    uintptr_t wrapper;		/* An address in that.  */
    uintptr_t pcs[ZZAN_MAX_FRAMES];
  } key;
};

/* Return true if the call DATA is excused, given that its function has
   NAME.  */

static bool
excused_as_p (const char *name, void *data)
{
  const struct call *call = data;
  while (*name == '_')
    name++;

  for (size_t i = 0; i < ARRAY_SIZE (switches); i++)
    {
      /* The buffer of sprintf is checked whatever that switch says.  */
      if (!off_p (i)
	  || (switches[i].field == offsetof (struct zzan_options, check_printf)
	      && call->key.direction == ZZAN_WRITE
	      && zzan_pattern_matches_p ("s*printf", name)))
	continue;
      for (const char *p = switches[i].patterns; *p; p = zzan_next_string (p))
	if (zzan_pattern_matches_p (p, name))
	  return true;
    }
  return zzan_match_suppression (ZZAN_SUPPRESS_NAME, name);
}

/* Excuse the call DATA if LOCATION, in its wrapper, has a name that does.  */

static void
try_location (const struct zzan_location *location, void *data)
{
  if (location->function && excused_as_p (location->function, data))
    ((struct call *) data)->key.excused = true;
}

/* Decide on the call DATA.  */

static void
decide (void *data)
{
  struct call *call = data;
  struct zzan_module module;
  if (call->function)
    call->key.excused = excused_as_p (call->function, call);
  else if (zzan_static_link_p ())
    zzan_locate_pc (call->key.wrapper, zzan_epoch (), ZZAN_OUTERMOST,
		    try_location, call);
  else if (zzan_find_module (call->key.wrapper, &module))
    call->key.excused = zzan_find_function_name (&module, call->key.wrapper,
						 excused_as_p, call);

  call->key.excused
    = (call->key.excused
       || zzan_match_stack (ZZAN_SUPPRESS_VIA_LIBRARY, call->key.pcs,
			    call->count, zzan_epoch ())
       || zzan_match_stack (ZZAN_SUPPRESS_VIA_FUNCTION, call->key.pcs,
			    call->count, zzan_epoch ()));
}

/* Return true if an error in DIRECTION is excused in the current call.  That is
   of FUNCTION, unless that is null.  */

static bool __attribute__ ((noinline))
excused_p (const char *function, enum zzan_direction direction)
{
  struct call call = { function, .key.direction = direction };
  struct zzan_cursor cursor;
  zzan_cursor_here (&cursor);
  do
    call.key.wrapper = zzan_cursor_pc (&cursor);
  while (zzan_step (&cursor) && zzan_own_code_p (zzan_cursor_pc (&cursor)));
  call.count = zzan_collect_frames (&cursor, call.key.pcs);

  const uintptr_t *key = (const uintptr_t *) &call.key;
  size_t length = call.key.pcs + call.count - key;
  if (zzan_depot_has_p (key, length))
    return false;
  call.key.excused = true;
  if (zzan_depot_has_p (key, length))
    return true;

  bool known;
  call.key.excused = false;
  zzan_with_turn (decide, &call);
  zzan_depot_add (key, length, &known);
  return call.key.excused;
}

bool
zzan_read_excused_p (void)
{
  return excused_p (NULL, ZZAN_READ);
}

/* The bounds of what excused calls have written beside heap blocks.  The lower
   is kept inverted, so that both only grow.  */
static uintptr_t damage_low_inverse, damage_high;

bool
zzan_damage_excused_p (uintptr_t address)
{
  return address >= ~damage_low_inverse && address < damage_high;
}

void
zzan_report_call_access (const struct zzan_fault *fault, size_t size,
			 enum zzan_direction direction)
{
  if (!zzan_may_excuse_calls_p () || !excused_p (NULL, direction))
    zzan_report_access (fault, size, direction);
  else if (direction == ZZAN_WRITE && fault->error == ZZAN_HEAP_OVERFLOW)
    {
      raise_count (&damage_low_inverse,
		   ~align_down (fault->address, REZZAN_WORD));
      raise_count (&damage_high, fault->address + size);
    }
}

void
zzan_report_call_overlap (const char *function, const void *a, size_t a_size,
			  const void *b, size_t b_size)
{
  if (!zzan_may_excuse_calls_p () || !excused_p (function, ZZAN_WRITE))
    zzan_report_overlap (function, a, a_size, b, b_size);
}
