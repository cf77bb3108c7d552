/* Turn a `syscall' into a jump.

   The instruction has two bytes and a jump needs five, so the jump borrows the
   rest from the comparison that follows, which stays as it is:

     0f 05   48 3d 00 f0 ff ff    syscall; cmp $-4096, %rax
     2e e9   48 3d 00 f0          jmp . - 256 MiB

     0f 05   3d 00 f0 ff ff       syscall; cmp $-4096, %eax
     e9 48   3d 00 f0             jmp . - 256 MiB

   There we map a landing zone, in which a stub leads on to the gate.  This is
   known as instruction punning.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_X86_64_PUN_H
#define ZZAN_REWIND_X86_64_PUN_H

#include "base/compiler.h"

#define ZZAN_SYSCALL_CODE 0x050f
#define ZZAN_JUMP 0xe9
#define ZZAN_REX_W 0x48

/* How far back the zone starts, and how much larger than the code it is.  A
   comparison with -4095 lands 64 KiB further on than one with -4096.  */
#define ZZAN_ZONE_DISTANCE (256 * MIB)
#define ZZAN_ZONE_SLACK (128 * KIB)

struct __attribute__ ((packed)) zzan_stub
{
  uint8_t lea[3];		/* lea BACK(%rip), %rcx  */
  int32_t back;
  uint8_t jump[2];		/* jmp *GATE(%rip)  */
  int32_t gate;
};

/* Return a stub for PLACE that enters the gate whose address is stored at GATE,
   to go on at BACK.  */

static inline struct zzan_stub
zzan_make_stub (uintptr_t place, uintptr_t back, uintptr_t gate)
{
  return (struct zzan_stub) {
    { ZZAN_REX_W, 0x8d, 0x0d }, back - (place + offsetof (struct zzan_stub, jump)),
    { 0xff, 0x25 }, gate - (place + sizeof (struct zzan_stub))
  };
}

/* Set CODE to the bytes that make a jump of the `syscall' at SITE, and return
   where that leads.  */

static inline uintptr_t
zzan_pun (uintptr_t site, uint8_t code[2])
{
  typedef int32_t __attribute__ ((aligned (1), may_alias)) distance;
  const uint8_t idle_prefix = 0x2e;
  if (*(const uint8_t *) (site + 2) == ZZAN_REX_W)
    {
      code[0] = idle_prefix;
      code[1] = ZZAN_JUMP;
      return site + 6 + *(const distance *) (site + 2);
    }
  code[0] = ZZAN_JUMP;
  code[1] = ZZAN_REX_W;
  return site + 5 + ((*(const distance *) (site + 1) & ~0xff) | ZZAN_REX_W);
}

#endif /* ZZAN_REWIND_X86_64_PUN_H */
