/* Show the runtime each value that a function uses.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_USES_H
#define REZZAN_UNINIT_USES_H

/* Add the calls for that to FUN, which no optimizer has changed.  */
void add_uses (function *fun);

#endif /* REZZAN_UNINIT_USES_H */
