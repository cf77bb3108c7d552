/* Give each thread a stack on which to handle the overflow of its own.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_SIGNAL_STACK_H
#define ZZAN_PROCESS_SIGNAL_STACK_H

/* Give the calling thread, which is in the registry, a stack for signals,
   unless it has one or the options want no handlers.  */
void zzan_install_signal_stack (void);

#endif /* ZZAN_PROCESS_SIGNAL_STACK_H */
