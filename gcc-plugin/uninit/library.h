/* Use the arguments of calls into the system's libraries.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_LIBRARY_H
#define REZZAN_UNINIT_LIBRARY_H

#include "uninit/comparisons.h"

/* Return true if CALL goes to the C library, or is a built-in that may.  */
bool libc_call_p (const gcall *call);

/* Make OUT use the arguments that CALL's function would use, if it is a
   library's or built in.  COMPARED is for the caller.  */
void use_library_arguments (emitter &out, comparisons &compared, gcall *call);

/* Keep GCC from knowing FUN's calls of `memcmp' and its kin.  Return true if
   there are any.  */
bool hide_comparing_calls (function *fun);

#endif /* REZZAN_UNINIT_LIBRARY_H */
