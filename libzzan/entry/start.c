/* Start the runtime, and take note of each module that it serves.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "base/own-code.h"
#include "base/real.h"
#include "base/token.h"
#include "entry/allocator.h"
#include "entry/copies.h"
#include "entry/exceptions.h"
#include "entry/fork.h"
#include "entry/leaks.h"
#include "entry/linkage.h"
#include "entry/signals.h"
#include "entry/start.h"
#include "entry/threads.h"
#include "entry/uses.h"
#include "globals/globals.h"
#include "globals/tls.h"
#include "heap/heap.h"
#include "process/options.h"
#include "process/print.h"
#include "process/start.h"
#include "report/deliver.h"
#include "stack/fake-stack.h"
#include "unwind/cfi.h"

static bool started_fully;

/* If CHECKED, the first module to be loaded, has a heap apart, say so.  */

static void
warn_if_apart (const struct zzan_checked_module *checked)
{
  if (zzan_beside_executable && !zzan_options.disabled)
    zzan_print ("ReZZan: '%s' was opened with RTLD_DEEPBIND, so the program cannot free"
		" its blocks, and errors between the two may be missed; to mend both,"
		" link the program with --rezzan-shared\n",
		zzan_module_name (&checked->module));
}

/* If the C library comes before the runtime, as it does when only a library
   needs us, say what is lost.  CHECKED is the first module to be loaded.  */

static void
warn_if_hidden (const struct zzan_checked_module *checked)
{
  /* No program defines this, or takes its address.  */
  if (zzan_in_libc_p ((uintptr_t) __register_atfork) && !zzan_options.disabled)
    zzan_print ("ReZZan: '%s' is checked but the program is not, so the heap"
		" and calls of the C library are not checked; to check them,"
		" run the program with rezzan-run, which preloads the"
		" runtime\n", zzan_module_name (&checked->module));
}

/* If a use after return is to be reported, but CHECKED has a unit among those
   from UNITS to END that cannot show one, say so, once.  */

static void
warn_if_no_fake_frames (const struct zzan_checked_module *checked,
			const uint8_t *units, const uint8_t *end)
{
  static bool warned;
  if (zzan_options.fake_frames != ZZAN_FAKE_FRAMES_ON || zzan_options.disabled)
    return;
  for (; units < end && !warned; units++)
    if (*units & (REZZAN_UNIT_BYTE | REZZAN_UNIT_WORD)
	&& !(*units & REZZAN_UNIT_WIDE))
      {
	warned = true;
	zzan_print ("ReZZan: detect_stack_use_after_return=1 has no effect on"
		    " '%s'; compile it with -fplugin-arg-rezzan-layout=wide\n",
		    zzan_module_name (&checked->module));
      }
}

/* Take care of CHECKED, which was just added to the registry.  */

static void
serve (const struct zzan_checked_module *checked)
{
  if (checked->serial == 1)
    {
      warn_if_hidden (checked);
      warn_if_apart (checked);
    }
  if (!zzan_unwindable_p (&checked->module))
    zzan_print ("ReZZan: '%s' has no index of its unwind tables, so errors in"
		" its locals are not reported; link it with --eh-frame-hdr\n",
		zzan_module_name (&checked->module));
  zzan_guard_globals (checked);
  zzan_add_tls (checked);
  zzan_check_definitions (checked);
}

/* Start to look for uses of uninitialized values, unless that is done or an
   option says no.  */

static void
start_uninit (void)
{
  static bool done;
  if (done)
    return;
  done = true;
  zzan_read_msan_options ();
  if (!zzan_options.report_umrs)
    return;
  zzan_uses_start ();
  zzan_uninit_start ();
}

void
REZZAN_ABI_NAME (load) (const struct rezzan_global *globals,
			const struct rezzan_global *globals_end,
			const uint8_t *units, const uint8_t *units_end)
{
  zzan_meet_thread ();
  unsigned flags = zzan_add_units (units, units_end);
  if (flags & REZZAN_UNIT_WIDE)
    {
      zzan_heap_prefer_wide ();
      zzan_expect_fake_frames ();
    }
  if (flags & REZZAN_UNIT_UNINIT)
    start_uninit ();

  if (!started_fully)
    {
      started_fully = true;
      zzan_meet_executable ();
      zzan_real_start ();
      zzan_exceptions_start ();
      zzan_allocator_start ();
      zzan_fork_start ();
      zzan_signals_start ();
      zzan_wait_for_debugger (zzan_options.sleep_after_init);
    }

  const struct zzan_checked_module *checked
    = units ? zzan_add_module ((uintptr_t) units, globals, globals_end) : NULL;
  if (checked)
    {
      warn_if_no_fake_frames (checked, units, units_end);
      serve (checked);
    }
  zzan_consider_leaks (flags & REZZAN_UNIT_LEAKS);
}

void
REZZAN_ABI_NAME (unload) (const uint8_t *units)
{
  /* The executable stays, so that a fork child writes nothing as it exits.  */
  const struct zzan_checked_module *checked
    = zzan_find_checked_module ((uintptr_t) units);
  if (!checked || zzan_executable_p (&checked->module))
    return;
  zzan_remove_tls (checked);
  zzan_forget_globals (checked);
  zzan_remove_module (checked);
}

bool
zzan_start_fully (void)
{
  if (!started_fully)
    REZZAN_ABI_NAME (load) (NULL, NULL, NULL, NULL);
  return started_fully;
}

static void
construct (void)
{
  zzan_start_fully ();
  /* The first copy may be older, and leave some entries to this one.  */
  if (zzan_second_copy_p ())
    {
      zzan_key = REZZAN_ABI_NAME (key);
      zzan_scan_start ();
    }
}

/* Come before AFL++'s constructors, and so before its fork server.  */
static void (*constructor) (void)
  __attribute__ ((used, section (".init_array.00001"))) = construct;
