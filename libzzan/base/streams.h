/* glibc's list of open streams, which it exports but no header declares.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_STREAMS_H
#define ZZAN_BASE_STREAMS_H

#include <stdio.h>

/* The streams are linked by their member `_chain'.  */
extern FILE *_IO_iter_begin (void);

/* The lock is recursive.  */
extern void _IO_list_lock (void), _IO_list_unlock (void);
extern void _IO_list_resetlock (void);

#endif /* ZZAN_BASE_STREAMS_H */
