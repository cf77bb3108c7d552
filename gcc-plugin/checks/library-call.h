/* Check the calls of library functions that the runtime cannot wrap.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_LIBRARY_CALL_H
#define REZZAN_LIBRARY_CALL_H

/* If CALL is of such a function, have the runtime check its arguments.  */
void check_library_call (gcall *call);

#endif /* REZZAN_LIBRARY_CALL_H */
