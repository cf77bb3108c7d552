/* Descriptors, the working directory and the umask.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_FILES_H
#define ZZAN_REWIND_FILES_H

#include "rewind/calls.h"

void zzan_watch_files (void);

/* Our own descriptors are hidden: the program finds them closed.  Each of these
   returns one, or a negative number: for a copy of FILE; for FILE itself, which
   is closed; and for PATH, opened with FLAGS.  */
int zzan_hidden_copy (int file);
int zzan_hide (int file);
int zzan_open_hidden (const char *path, int flags);

bool zzan_hidden_p (int file);
void zzan_close_hidden (void);

/* A call has returned RESULT, a new descriptor or an error.  Return that.  */
long zzan_note_descriptor (long result);

/* Make CALL, of the kind FILES.  */
long zzan_file_call (const struct zzan_syscall *call);

/* Undo the run's changes, and return true if that works.  */
bool zzan_restore_files (void);

#endif /* ZZAN_REWIND_FILES_H */
