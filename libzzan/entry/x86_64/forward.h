/* The x86-64 side of entry/forward.h.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_X86_64_FORWARD_H
#define ZZAN_ENTRY_X86_64_FORWARD_H

#include <stdarg.h>
#include "base/compiler.h"

#define ZZAN_FORWARDER(name, choose)					\
  ZZAN_INTERPOSE void forward_##name (void) __asm__ (#name);		\
  __attribute__ ((naked)) void						\
  forward_##name (void)							\
  {									\
    __asm__ ("lea " #choose "(%rip), %r11; call zzan_forward;"		\
	     " jmp *%r11");						\
  }

/* A va_list is an array here, so it is passed as a pointer.  */
#define ZZAN_VA_ARG_LIST(list) va_arg (list, void *)

#endif /* ZZAN_ENTRY_X86_64_FORWARD_H */
