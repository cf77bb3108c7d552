/* Send the C library's system calls to zzan_relay, by rewriting its code.

   Rewinding learns of each place from a SIGSYS, at which a debugger would stop.
   So here all are found beforehand, by their bytes.  Most are followed by a
   comparison, and become puns.  Most others follow an instruction of five bytes
   that loads the call's number, and that becomes a jump.  A twin that comes to
   any other place is stopped by its filter.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/machine.h"

#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include "base/kernel.h"
#include "base/proc.h"
#include "base/real.h"
#include "process/symbols.h"
#include "rewind/x86_64/pun.h"
#include "twins/calls.h"

extern void zzan_gate_to (void) ZZAN_HIDDEN;

#define LOAD_LENGTH 5
#define MOVE_TO_EAX 0xb8

/* After this prefix, that is a move to %r8d.  */
#define REX_B 0x41

/* glibc has about 600.  */
#define MOST_PATCHES 1024

struct patch
{
  uintptr_t site;
  uint8_t size;
  uint8_t code[2][12];		/* The old and the new.  */
};

/* Code that enters the gate with a function of ours.  */

struct __attribute__ ((packed)) door
{
  uintptr_t self;		/* Stubs jump through this.  */
  uint8_t load[2];		/* movabs $FUNCTION, %r11  */
  bool (*function) (struct zzan_syscall *);
  uint8_t jump[6];		/* jmp *GATE(%rip)  */
  void (*gate) (void);
};

/* Where a jump that replaces a LOAD leads.  */

struct __attribute__ ((packed)) detour
{
  uint8_t load[LOAD_LENGTH];
  struct zzan_stub stub;
  uint8_t rest[3];		/* For the vDSO: syscall; ret  */
};

/* What lies before the landing zone.  */

struct porch
{
  struct door for_puns, for_detours;
  size_t detour_count, patch_count;
  struct detour detours[MOST_PATCHES];
  struct patch patches[MOST_PATCHES];
};

static struct porch *porch;
static struct zzan_range zone;

/* Relay CALL, and return true if it is made.  The C library expects a system call
   to keep the vector registers.  */

static bool
relay (struct zzan_syscall *call, bool may_decline)
{
  _Alignas (16) char registers[512];
  __builtin_ia32_fxsave64 (registers);
  bool made = zzan_relay (call, may_decline);
  __builtin_ia32_fxrstor64 (registers);
  return made;
}

/* A pun has taken the place of its `syscall', and a detour has not.  */

static bool
relay_pun (struct zzan_syscall *call)
{
  return relay (call, false);
}

static bool
relay_detour (struct zzan_syscall *call)
{
  return relay (call, true);
}

static void
make_door (struct door *door, bool (*function) (struct zzan_syscall *))
{
  *door = (struct door) { (uintptr_t) door->load, { 0x49, 0xbb }, function,
			  { 0xff, 0x25 }, zzan_gate_to };
}

/* Plan to put the SIZE bytes of CODE at SITE.  */

static void
add_patch (uintptr_t site, const void *code, size_t size)
{
  struct patch *patch = &porch->patches[porch->patch_count++];
  patch->site = site;
  patch->size = size;
  zzan_copy_upwards (patch->code[0], (const void *) site, size);
  zzan_copy_upwards (patch->code[1], code, size);
}

/* Return a new detour that does LOAD and then a call.  It goes on at BACK, or if
   that is 0, returns.  */

static uintptr_t
add_detour (const uint8_t *load, uintptr_t back)
{
  struct detour *detour = &porch->detours[porch->detour_count++];
  *detour = (struct detour) { .rest = { 0x0f, 0x05, 0xc3 } };
  zzan_copy_upwards (detour->load, load, LOAD_LENGTH);
  detour->stub = zzan_make_stub ((uintptr_t) &detour->stub,
				 back ? : (uintptr_t) &detour->rest[2],
				 (uintptr_t) &porch->for_detours);
  return (uintptr_t) detour;
}

/* Plan a pun for the `syscall' at CODE, and return true if it suits one.  */

static bool
plan_pun (const uint8_t *code)
{
  const uint8_t *compare = code + 2 + (code[2] == ZZAN_REX_W);
  if (compare[0] != 0x3d || compare[1] > 1
      || zzan_memcmp (compare + 2, "\xf0\xff\xff", 3) != 0)
    return false;

  static const struct zzan_stub vacant;
  uint8_t pun[2];
  uintptr_t site = (uintptr_t) code, target = zzan_pun (site, pun);
  if (target < zone.low || target + sizeof vacant > zone.high
      || zzan_memcmp ((const void *) target, &vacant, sizeof vacant) != 0)
    return false;
  *(struct zzan_stub *) target = zzan_make_stub (target, site + 2,
						 (uintptr_t) &porch->for_puns);
  add_patch (site, pun, sizeof pun);
  return true;
}

/* Likewise a detour, if it follows `mov $NUMBER, %eax' for a call that we care
   about, or `mov OFFSET(%rsp), %rax'.  */

static void
plan_detour (const uint8_t *code)
{
  const uint8_t *load = code - LOAD_LENGTH;
  if (load[0] == MOVE_TO_EAX
      ? (load[-1] == REX_B || load[3] || load[4]
	 || !zzan_relayed_p (load[1] | load[2] << 8))
      : zzan_memcmp (load, "\x48\x8b\x44\x24", 4) != 0)
    return;
  struct __attribute__ ((packed))
  {
    uint8_t opcode;
    int32_t distance;
  } jump = { ZZAN_JUMP, add_detour (load, (uintptr_t) code + 2) - (uintptr_t) code };
  add_patch ((uintptr_t) load, &jump, sizeof jump);
}

/* Plan the patches for the instructions in TEXT.  */

static void
plan_text (struct zzan_range text)
{
  const size_t longest_look = 8;
  const uint8_t *end = (const uint8_t *) text.high - longest_look;
  for (const uint8_t *code = (const uint8_t *) text.low + longest_look;
       code < end && porch->patch_count < MOST_PATCHES; code++)
    if (UNLIKELY (code[1] == 0x05) && code[0] == 0x0f && !plan_pun (code))
      plan_detour (code);
}

/* Plan to have the function NAME in VDSO make the system call NUMBER.  It may be
   far from the zone; and though it may be short, it is padded.  */

static void
plan_vdso (const struct zzan_module *vdso, const char *name, int number)
{
  uintptr_t function = (uintptr_t) zzan_exported_function (vdso, name);
  if (!function || function % 16 || porch->patch_count == MOST_PATCHES)
    return;
  const uint8_t load[LOAD_LENGTH] = { MOVE_TO_EAX, number, number >> 8 };
  struct __attribute__ ((packed))
  {
    uint8_t load[2];		/* movabs $DETOUR, %rax  */
    uintptr_t detour;
    uint8_t jump[2];		/* jmp *%rax  */
  } jump = { { ZZAN_REX_W, MOVE_TO_EAX }, add_detour (load, 0), { 0xff, 0xe0 } };
  add_patch (function, &jump, sizeof jump);
}

/* The code of the C library and of the dynamic linker.  */

struct texts
{
  struct zzan_range ranges[2];
  size_t count;
};

static bool
add_text (const struct zzan_mapping *mapping, void *data)
{
  struct texts *texts = data;
  if (mapping->protection == (PROT_READ | PROT_EXEC)
      && (zzan_in_libc_p (mapping->range.low)
	  || zzan_in_loader_p (mapping->range.low)))
    texts->ranges[texts->count++] = mapping->range;
  return texts->count == ARRAY_SIZE (texts->ranges);
}

/* Map the zone and plan all the patches.  Return true if that works.  */

static bool
plan (void)
{
  struct texts texts = { .count = 0 };
  if (zzan_static_link_p () || !zzan_visit_mappings (add_text, &texts))
    return false;

  zone = (struct zzan_range) {
    texts.ranges[0].low - ZZAN_ZONE_DISTANCE,
    texts.ranges[1].high - ZZAN_ZONE_DISTANCE + ZZAN_ZONE_SLACK
  };
  uintptr_t low = align_down (zone.low - sizeof *porch, ZZAN_KERNEL_PAGE);
  if (zzan_syscall (SYS_mmap, low, zone.high - low, PROT_READ | PROT_WRITE,
		    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1)
      != (long) low)
    return false;
  zzan_syscall (SYS_madvise, low, zone.high - low, MADV_NOHUGEPAGE);
  porch = (struct porch *) low;
  make_door (&porch->for_puns, relay_pun);
  make_door (&porch->for_detours, relay_detour);
  for (size_t i = 0; i < texts.count; i++)
    plan_text (texts.ranges[i]);

  struct zzan_module vdso;
  if (zzan_find_module (getauxval (AT_SYSINFO_EHDR), &vdso))
    {
      plan_vdso (&vdso, "__vdso_clock_gettime", SYS_clock_gettime);
      plan_vdso (&vdso, "__vdso_getcpu", SYS_getcpu);
      plan_vdso (&vdso, "__vdso_getrandom", SYS_getrandom);
      plan_vdso (&vdso, "__vdso_gettimeofday", SYS_gettimeofday);
      plan_vdso (&vdso, "__vdso_time", SYS_time);
    }
  return zzan_syscall (SYS_mprotect, low, zone.high - low,
		       PROT_READ | PROT_EXEC) == 0;
}

/* Put CODE at the site of PATCH without the help of /proc, which is closed to a
   process that has changed its user or its root.  Return true if that works.  */

static bool
write_in_place (const struct patch *patch, const uint8_t *code)
{
  uintptr_t page = align_down (patch->site, ZZAN_KERNEL_PAGE);
  size_t size = patch->site + patch->size - page;
  if (zzan_syscall (SYS_mprotect, page, size, PROT_READ | PROT_WRITE | PROT_EXEC) < 0)
    return false;
  zzan_copy_upwards ((void *) patch->site, code, patch->size);
  zzan_syscall (SYS_mprotect, page, size, PROT_READ | PROT_EXEC);
  return true;
}

/* Make each site hold its new code if PATCHED, and else its old; and return true
   if all do.  Leave one alone that a debugger has changed.  */

static bool
write_patches (bool patched)
{
  long memory = -1;
  bool done = true;
  for (size_t i = 0; done && i < porch->patch_count; i++)
    {
      const struct patch *patch = &porch->patches[i];
      if (zzan_memcmp ((const void *) patch->site, patch->code[!patched],
		       patch->size) != 0)
	continue;
      if (memory < 0)
	memory = zzan_syscall (SYS_openat, AT_FDCWD, "/proc/self/mem",
			       O_RDWR | O_CLOEXEC);
      done = (zzan_syscall (SYS_pwrite64, memory, patch->code[patched],
			    patch->size, patch->site) == patch->size
	      || write_in_place (patch, patch->code[patched]));
    }
  if (memory >= 0)
    zzan_syscall (SYS_close, memory);
  return done;
}

bool
zzan_patch_calls (void)
{
  return (porch || plan ()) && write_patches (true);
}

void
zzan_unpatch_calls (void)
{
  if (porch)
    write_patches (false);
}
