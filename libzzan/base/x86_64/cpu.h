/* The x86-64 side of base/cpu.h.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_X86_64_CPU_H
#define ZZAN_BASE_X86_64_CPU_H

#include "base/compiler.h"

#include "rezzan-abi.h"

#define ZZAN_ADDRESS_BITS 47
#define ZZAN_KERNEL_PAGE ((size_t) 4096)
#define ZZAN_SAFE_READ ((size_t) REZZAN_SAFE_READ)
#define ZZAN_HUGE_PAGE (2 * MIB)
#define ZZAN_CACHE_LINE 64
#define ZZAN_OLDEST_GLIBC "GLIBC_2.2.5"

/* Where the heap may start, best first.  Some programs take their static data
   to be below the heap, and the kernel loads any executable below the first
   place.  It starts its other mappings near 0x15, 0x2a or 0x7f, shifted left by
   40.  The other places are for a process that has the runtime in it twice.  */
#define ZZAN_HEAP_PLACES { 0x660000000000, 0x400000000000, 0x2c0000000000 }

/* True if there are registers that only `xsave' saves.  zzan_scan_start
   sets this.  */
extern bool zzan_have_avx ZZAN_HIDDEN;

/* The registers from which a walk of the stack can start.  */

struct zzan_frame_registers
{
  uintptr_t pc, sp, fp;
};

/* Those of the function that called the one which uses this.  */
#define ZZAN_CALLER							\
  ((struct zzan_frame_registers) {					\
    (uintptr_t) __builtin_return_address (0),				\
    (uintptr_t) __builtin_dwarf_cfa (),					\
    *(uintptr_t *) __builtin_frame_address (0)				\
  })

static inline uintptr_t
zzan_stack_pointer (void)
{
  uintptr_t sp;
  __asm__ volatile ("mov %%rsp, %0" : "=r" (sp));
  return sp;
}

/* Call FUNCTION with DATA on the stack that ends at TOP.  */
void zzan_call_on_stack (void *data, void (*function) (void *), void *top);

/* Make system call NUMBER with arguments A to F, and return its result or
   a negated error.  */

static inline long
zzan_enter_kernel (long number, long a, long b, long c, long d, long e, long f)
{
  register long r10 __asm__ ("r10") = d;
  register long r8 __asm__ ("r8") = e;
  register long r9 __asm__ ("r9") = f;
  __asm__ volatile ("syscall"
		    : "+a" (number)
		    : "D" (a), "S" (b), "d" (c), "r" (r10), "r" (r8), "r" (r9)
		    : "rcx", "r11", "memory");
  return number;
}

/* Return the calling thread's block of the thread-local variables of the
   module that has the number ID.  This may allocate, and take a lock.  */

static inline uintptr_t
zzan_tls_block (size_t id)
{
  extern void *__tls_get_addr (const size_t *);
  size_t index[2] = { id, 0 };
  return (uintptr_t) __tls_get_addr (index);
}

/* Copy SIZE bytes from FROM to TO, the lowest first, without a call.  */

static inline void
zzan_copy_upwards (void *to, const void *from, size_t size)
{
  __asm__ volatile ("rep movsb" : "+D" (to), "+S" (from), "+c" (size)
		    : : "memory");
}

/* Set SIZE bytes at TO to BYTE, without a call.  */

static inline void
zzan_set_bytes (void *to, int byte, size_t size)
{
  __asm__ volatile ("rep stosb" : "+D" (to), "+c" (size) : "a" (byte)
		    : "memory");
}

#endif /* ZZAN_BASE_X86_64_CPU_H */
