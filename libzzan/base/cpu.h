/* What the runtime must know of the processor and its kernel interface.

   A target's header defines these:

     ZZAN_ADDRESS_BITS   the width of the addresses that a program gets
     ZZAN_KERNEL_PAGE    the granule of mmap, mprotect and madvise
     ZZAN_SAFE_READ      the size of the aligned blocks that can be read
			 whole if one of their bytes can
     ZZAN_HUGE_PAGE, ZZAN_CACHE_LINE
     ZZAN_OLDEST_GLIBC   the first version of glibc's symbols
     ZZAN_CALLER, zzan_stack_pointer, zzan_call_on_stack, zzan_enter_kernel,
     zzan_tls_block, zzan_copy_upwards and zzan_set_bytes

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_CPU_H
#define ZZAN_BASE_CPU_H

#ifdef __x86_64__
# include "base/x86_64/cpu.h"
#endif

#endif /* ZZAN_BASE_CPU_H */
