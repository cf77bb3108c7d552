/* The x86-64 side of rewind/divert.h.

   A signal costs ten times what most calls do.  So once a `syscall' in the C
   library has raised one, we overwrite it with a jump; see pun.h.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/divert.h"

#include <fcntl.h>
#include <linux/audit.h>
#include <sys/mman.h>

#include "base/kernel.h"
#include "base/real.h"
#include "process/modules.h"
#include "rewind/files.h"
#include "rewind/store.h"
#include "rewind/x86_64/pun.h"

extern void zzan_gate (void) ZZAN_HIDDEN;

/* Calls from further places keep raising signals.  */
#define MOST_SHORTCUTS 128

static struct shortcuts
{
  struct zzan_range library, zone;	/* The zone starts with &zzan_gate.  */
  int memory;			/* Lets us write to code.  */
  size_t count;
  struct
  {
    uintptr_t site, stub;
  } made[MOST_SHORTCUTS];
} *shortcuts;

/* Copy SIZE BYTES to the code at ADDRESS, and return true if they are.  */

static bool
write_code (uintptr_t address, const void *bytes, size_t size)
{
  return (zzan_syscall (SYS_pwrite64, shortcuts->memory, bytes, size, address)
	  == (long) size);
}

void
zzan_prepare_shortcuts (void)
{
  struct zzan_module libc;
  shortcuts = zzan_keep (sizeof *shortcuts);
  if (!zzan_find_module ((uintptr_t) zzan_memory.compare, &libc))
    return;

  uintptr_t low = align_down (libc.image.low, ZZAN_KERNEL_PAGE) - ZZAN_ZONE_DISTANCE;
  size_t size = libc.image.high - libc.image.low + ZZAN_ZONE_SLACK;
  void (*gate) (void) = zzan_gate;
  shortcuts->memory = zzan_open_hidden ("/proc/self/mem", O_RDWR);
  if (zzan_syscall (SYS_mmap, low, size, PROT_READ | PROT_EXEC,
		    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1)
      == (long) low && write_code (low, &gate, sizeof gate))
    {
      shortcuts->library = libc.image;
      shortcuts->zone = (struct zzan_range) { low, low + size };
    }
}

/* Return true if a stub may be put at ADDRESS.  */

static bool
vacant_p (uintptr_t address)
{
  for (size_t i = 0; i < shortcuts->count; i++)
    if (address < shortcuts->made[i].stub + sizeof (struct zzan_stub)
	&& shortcuts->made[i].stub < address + sizeof (struct zzan_stub))
      return false;
  return (address >= shortcuts->zone.low + sizeof (uintptr_t)
	  && address + sizeof (struct zzan_stub) <= shortcuts->zone.high);
}

/* If the bytes after it allow, replace the `syscall' at SITE.  */

static void
make_shortcut (uintptr_t site)
{
  if (!zzan_in_range_p (&shortcuts->library, site)
      || shortcuts->count == MOST_SHORTCUTS)
    return;

  uint8_t code[2];
  uintptr_t target = zzan_pun (site, code);
  struct zzan_stub stub = zzan_make_stub (target, site + 2, shortcuts->zone.low);
  if (vacant_p (target) && write_code (target, &stub, sizeof stub)
      && write_code (site, code, 2))
    {
      shortcuts->made[shortcuts->count].site = site;
      shortcuts->made[shortcuts->count++].stub = target;
    }
}

void
zzan_remove_shortcuts (void)
{
  const uint16_t original = ZZAN_SYSCALL_CODE;
  while (shortcuts->count)
    write_code (shortcuts->made[--shortcuts->count].site, &original,
		sizeof original);
}

bool
zzan_divert (const siginfo_t *info, ucontext_t *context)
{
  /* `int $0x80' has two bytes too.  */
  greg_t *registers = context->uc_mcontext.gregs;
  uintptr_t site = registers[REG_RIP] - 2;
  if (info->si_arch != AUDIT_ARCH_X86_64)
    {
      registers[REG_RIP] = site;
      return false;
    }
  make_shortcut (site);
  registers[REG_RCX] = registers[REG_RIP];
  registers[REG_RIP] = (uintptr_t) zzan_gate;
  return true;
}
