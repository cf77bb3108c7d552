/* What rewinding must know of the processor.

   Every file of this layer includes this first.  Most of them run in the place
   of a system call, which leaves the vector registers alone; so a target's
   header keeps the compiler from using those.  It also defines these:

     ZZAN_REWIND_PLACE   an address far from where the kernel maps anything
     ZZAN_OLD_CALLS      the file that lists the target's own system calls
     struct zzan_checkpoint, zzan_save_checkpoint, zzan_resume,
     zzan_return_from_signal, zzan_old_query_p and zzan_shadow_stack_p

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_MACHINE_H
#define ZZAN_REWIND_MACHINE_H

#ifdef __x86_64__
# include "rewind/x86_64/machine.h"
#endif

#endif /* ZZAN_REWIND_MACHINE_H */
