/* The x86-64 side of twins/machine.h.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_X86_64_MACHINE_H
#define ZZAN_TWINS_X86_64_MACHINE_H

#include <asm/termbits.h>	/* The kernel's termios, which is not glibc's.  */
#include <linux/audit.h>
#include <sys/syscall.h>

#include "base/compiler.h"

/* Between what rewinding keeps and the heap.  */
#define ZZAN_TWINS_PLACE ((uintptr_t) 0x65c000000000)

#define ZZAN_AUDIT_ARCH AUDIT_ARCH_X86_64
#define ZZAN_OLD_REPLAYS "twins/x86_64/old-replays.def"

static inline bool
zzan_shares_memory_p (long number)
{
  return number == SYS_vfork;
}

static inline void
zzan_relax (void)
{
  __builtin_ia32_pause ();
}

#endif /* ZZAN_TWINS_X86_64_MACHINE_H */
