/* Interpose a function whose arguments C cannot pass on.

   A target's header defines these:

     ZZAN_FORWARDER (NAME, CHOOSE) defines the interposer NAME.  That calls
     `void *CHOOSE (va_list)' with all of its arguments, named or not, and
     then jumps to the result with the arguments just as they came.

     ZZAN_VA_ARG_LIST (LIST) takes from LIST an argument that is a va_list.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_FORWARD_H
#define ZZAN_ENTRY_FORWARD_H

#ifdef __x86_64__
# include "entry/x86_64/forward.h"
#endif

#endif /* ZZAN_ENTRY_FORWARD_H */
