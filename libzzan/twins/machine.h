/* What the twins must know of the processor.  A target defines these:

     ZZAN_TWINS_PLACE      an address far from where the kernel maps anything
     ZZAN_AUDIT_ARCH       what a seccomp filter calls the target
     ZZAN_OLD_REPLAYS      the file that lists the target's own system calls
     zzan_shares_memory_p  whether one of those starts a child in our memory
     zzan_relax            a pause in a loop that waits

   the kernel's struct termios and termios2, and the functions below.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_MACHINE_H
#define ZZAN_TWINS_MACHINE_H

#include "base/compiler.h"

#ifdef __x86_64__
# include "twins/x86_64/machine.h"
#endif

/* Send the system calls of the C library and the dynamic linker, and the calls
   into the vDSO, to zzan_relay; and return true if that can be done.  This
   rewrites their code, so there must be no other thread.  */
bool zzan_patch_calls (void);

/* Put that code back.  */
void zzan_unpatch_calls (void);

#endif /* ZZAN_TWINS_MACHINE_H */
