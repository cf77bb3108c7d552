/* Report the faults that the processor finds.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_SIGNALS_H
#define ZZAN_ENTRY_SIGNALS_H

/* Install the handlers for fatal signals, if the options ask for them.  */
void zzan_signals_start (void);

#endif /* ZZAN_ENTRY_SIGNALS_H */
