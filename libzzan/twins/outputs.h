/* What each system call writes in the process's memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_OUTPUTS_H
#define ZZAN_TWINS_OUTPUTS_H

#include "base/kernel.h"
#include "twins/log.h"

/* Return false if CALL has a request whose outputs we do not know.  */
bool zzan_outputs_known_p (const struct zzan_syscall *call);

/* If CALL is going to replace the size of a buffer by that of its contents, return
   the former.  */
size_t zzan_output_room (const struct zzan_syscall *call);

/* Add to *EVENT what CALL has written.  It had ROOM, and succeeded with
   RESULT.  */
void zzan_log_outputs (struct zzan_event **event, const struct zzan_syscall *call,
		       long result, size_t room);

#endif /* ZZAN_TWINS_OUTPUTS_H */
