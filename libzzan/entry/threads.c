/* The start and end of each thread.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/threads.h"

#include <errno.h>
#include <stdlib.h>
#include <threads.h>
#include "rezzan-private.h"
#include "base/kernel.h"
#include "base/real.h"
#include "entry/start.h"
#include "globals/init-order.h"
#include "globals/tls.h"
#include "heap/cache.h"
#include "process/interrupt.h"
#include "process/signal-stack.h"
#include "process/start.h"
#include "stack/erase.h"
#include "stack/fake-stack.h"
#include "twins/twins.h"

/* Only the sampler defines this.  */
#pragma weak __rezzan_sample_thread

/* Do for the calling thread, which was just registered, all that is safe
   even inside malloc.  */

static void
equip_thread (void)
{
  zzan_reset_fake_stack ();
  zzan_guard_executable_tls ();
  zzan_install_signal_stack ();
}

void
zzan_adopt_thread (void)
{
  zzan_start ();
  if (zzan_register_foreign_thread ())
    equip_thread ();
}

/* What a new thread is to do.  */

struct launch
{
  void *routine;
  void *argument;
  uint32_t number;
};

/* Return a launch of ROUTINE with ARGUMENT, or null for lack of memory.  */

static struct launch *
prepare_launch (void *routine, void *argument)
{
  if (zzan_options.strict_init_order)
    zzan_relax_init_order ();
  struct launch *launch = malloc (sizeof *launch);
  if (launch)
    *launch = (struct launch) { routine, argument, zzan_next_thread_number () };
  return launch;
}

/* Record the stack of the calling thread, which we have started.  */

static void
register_stack (void)
{
  pthread_attr_t attributes;
  if (pthread_getattr_np (pthread_self (), &attributes) != 0)
    return;
  void *low = NULL;
  size_t size = 0;
  REAL (pthread_attr_getstack) (&attributes, &low, &size);
  pthread_attr_destroy (&attributes);
  zzan_register_stack ((struct zzan_range) { (uintptr_t) low,
					     (uintptr_t) low + size });
}

/* Set up the calling thread, which is new; free and return its LAUNCH.

   We use the heap where the program does not expect it, so no handler may
   allocate meanwhile, nor may the thread be cancelled.  */

static struct launch __attribute__ ((noinline))
enter_thread (struct launch *launch)
{
  uint64_t mask = zzan_hold_signals ();
  struct launch copy = *launch;
  zzan_twins_count_thread (1);
  if (zzan_register_thread (copy.number))
    {
      register_stack ();
      equip_thread ();
      zzan_guard_library_tls ();
    }
  free (launch);
  zzan_mask_signals (SIG_SETMASK, mask);
  if (__rezzan_sample_thread)
    __rezzan_sample_thread ();
  return copy;
}

/* The calling thread is leaving its start routine, in whatever way.  It may
   yet run destructors, which may use the heap.  */

static void
leave_thread (void *unused UNUSED)
{
  zzan_twins_count_thread (-1);
  if (!zzan_self)
    return;
  __atomic_store_n (&zzan_self->may_have_exited, true, __ATOMIC_RELEASE);
  uint64_t mask = zzan_hold_signals ();
  zzan_erase_below ();
  zzan_cache_flush_own ();
  zzan_mask_signals (SIG_SETMASK, mask);
}

/* Define NAME, the start routine for the launch at DATA of a routine that
   returns TYPE.  */
#define START_ROUTINE(name, type)					\
  static type								\
  name (void *data)							\
  {									\
    type result;							\
    pthread_cleanup_push (leave_thread, NULL);				\
    struct launch launch = enter_thread (data);				\
    result = ((type (*) (void *)) launch.routine) (launch.argument);	\
    pthread_cleanup_pop (true);						\
    return result;							\
  }

START_ROUTINE (run_posix_thread, void *)
START_ROUTINE (run_c11_thread, int)

ZZAN_INTERPOSE int
pthread_create (pthread_t *thread, const pthread_attr_t *attributes,
		void *(*routine) (void *), void *argument)
{
  if (!zzan_start_fully ())
    return REAL (pthread_create) (thread, attributes, routine, argument);
  struct launch *launch = prepare_launch (routine, argument);
  int error = (launch ? REAL (pthread_create) (thread, attributes,
					       run_posix_thread, launch)
	       : EAGAIN);
  if (error)
    free (launch);
  return error;
}

ZZAN_INTERPOSE int
thrd_create (thrd_t *thread, thrd_start_t routine, void *argument)
{
  if (!zzan_start_fully ())
    return REAL (thrd_create) (thread, routine, argument);
  struct launch *launch = prepare_launch (routine, argument);
  int result = (launch ? REAL (thrd_create) (thread, run_c11_thread, launch)
		: thrd_nomem);
  if (result != thrd_success)
    free (launch);
  return result;
}
