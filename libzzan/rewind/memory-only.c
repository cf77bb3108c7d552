/* Rewind a process that has no state but its memory, as a twin has.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/machine.h"

#include "base/pages.h"
#include "rewind/clocks.h"
#include "rewind/files.h"
#include "rewind/mappings.h"
#include "rewind/rewinding.h"
#include "rewind/snapshot.h"
#include "rewind/store.h"

static struct rewinder
{
  struct zzan_checkpoint checkpoint;
  int parent_memory;
  bool fit;			/* The memory can still be restored.  */
  void (*between) (bool);
  _Alignas (16) char stack[64 * KIB];
} *rewinder;

/* Make CALL, which changes mappings, and return true; or note that it could not
   be undone.  */

static bool
intercept (struct zzan_syscall *call)
{
  if (!rewinder->fit)
    return false;
  long result = zzan_mapping_call (call);
  if (result == ZZAN_DECLINED)
    {
      rewinder->fit = false;
      zzan_forsake_memory ();
      return false;
    }
  call->number = result;
  return true;
}

/* Run FUNCTION on a stack that is not restored.  */

static void
on_own_stack (void (*function) (void *))
{
  zzan_call_on_stack (NULL, function, rewinder->stack + sizeof rewinder->stack);
}

static void
first_run (void *unused UNUSED)
{
  rewinder->fit = zzan_record_memory (rewinder->parent_memory);
  zzan_resume (&rewinder->checkpoint);
}

void
zzan_checkpoint_memory (int parent_memory)
{
  if (!zzan_open_store ())
    return;
  rewinder = zzan_keep (sizeof *rewinder);
  rewinder->parent_memory = parent_memory;
  zzan_watch_clocks ();
  zzan_watch_files ();
  zzan_page_interceptor = intercept;
  if (!zzan_save_checkpoint (&rewinder->checkpoint))
    on_own_stack (first_run);
}

static void
next_run (void *unused UNUSED)
{
  struct rewinder *kept = rewinder;
  kept->between (zzan_restore_memory () && zzan_searches_pay_p ());
  zzan_resume (&kept->checkpoint);
}

void
zzan_rewind_memory (void (*between) (bool))
{
  if (!rewinder || !rewinder->fit)
    return;
  zzan_mask_signals (SIG_SETMASK, -1);
  rewinder->between = between;
  on_own_stack (next_run);
}
