/* The values of the run-time options.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/options.h"

#include <signal.h>

struct zzan_options zzan_options = ZZAN_DEFAULT_OPTIONS;
bool zzan_word_precision;

enum zzan_handling
zzan_signal_handling (int signal)
{
  const struct zzan_options *o = &zzan_options;
  enum zzan_handling handling = (signal == SIGSEGV ? o->handle_segv
				 : signal == SIGBUS ? o->handle_sigbus
				 : signal == SIGFPE ? o->handle_sigfpe
				 : signal == SIGABRT ? o->handle_abort
				 : signal == SIGILL ? o->handle_sigill
				 : signal == SIGTRAP ? o->handle_sigtrap
				 : ZZAN_LEAVE_SIGNAL);
  if (o->disabled || handling == ZZAN_LEAVE_SIGNAL)
    return ZZAN_LEAVE_SIGNAL;
  return o->allow_user_segv_handler ? handling : ZZAN_KEEP_SIGNAL;
}
