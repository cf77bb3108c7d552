/* Check that each global has one definition, and is initialized before use.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/linkage.h"

#include <stdlib.h>
#include <sys/single_threaded.h>
#include "globals/guard.h"
#include "globals/init-order.h"
#include "globals/odr.h"
#include "process/options.h"
#include "report/odr.h"

/* A zzan_clash_handler.  Report the clash if the options say so.  */

static void
judge_clash (uintptr_t address, const struct zzan_definition *a,
	     const struct zzan_definition *b)
{
  if (a->global->size != b->global->size
      || (zzan_options.detect_odr_violation == 2
	  && !a->mergeable && !b->mergeable))
    zzan_report_odr_violation (address, a, b);
}

void
zzan_check_definitions (const struct zzan_checked_module *checked)
{
  zzan_find_preempting (checked, judge_clash);
}

/* Return true if the order of initialization is checked.  */

static bool
order_checked_p (void)
{
  return (UNLIKELY (zzan_options.check_initialization_order
		    | zzan_options.strict_init_order) && !zzan_options.disabled);
}

void
REZZAN_ABI_NAME (load_linkage) (const struct rezzan_linkage *first,
				const struct rezzan_linkage *end)
{
  const struct zzan_checked_module *checked
    = zzan_find_checked_module ((uintptr_t) first);
  if (!checked)
    return;
  if (zzan_options.detect_odr_violation && !zzan_options.disabled)
    zzan_find_preempted (checked, first, end, judge_clash);
  if (order_checked_p ())
    zzan_watch_globals (checked, first, end);
}

/* Do the work of begin_initializer for UNIT, in the module that holds PC.  This
   is apart so that the usual call needs no frame.  */

static void __attribute__ ((noinline))
begin_checked (unsigned unit, uintptr_t pc)
{
  /* Other threads may use what is initialized.  So may the destructors of
     earlier units, if this one calls `exit'.  */
  bool strict = zzan_options.strict_init_order && __libc_single_threaded;
  if (strict)
    atexit (zzan_relax_init_order);
  zzan_begin_initializer (pc, unit, strict);
}

void
REZZAN_ABI_NAME (begin_initializer) (unsigned unit)
{
  if (UNLIKELY (order_checked_p ()))
    begin_checked (unit, (uintptr_t) __builtin_return_address (0));
}

void
REZZAN_ABI_NAME (end_initializer) (void)
{
  if (UNLIKELY (order_checked_p ()))
    zzan_end_initializer ();
}
