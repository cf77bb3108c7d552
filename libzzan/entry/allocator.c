/* Turn the heap's refusals into reports.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <malloc.h>

#include "entry/allocator.h"
#include "base/real.h"
#include "entry/call-errors.h"
#include "entry/copies.h"
#include "entry/fork.h"
#include "entry/uses.h"
#include "heap/bins.h"
#include "heap/heap.h"
#include "process/modules.h"
#include "process/start.h"

void
zzan_refuse (enum zzan_refusal reason, size_t a, size_t b)
{
  zzan_start ();
  IF_USES (zzan_use_argument (a), zzan_use_argument (b));
  if (!zzan_options.allocator_may_return_null)
    zzan_report_refusal (reason, a, b);
}

void
zzan_refuse_size (size_t size)
{
  if (zzan_forbidden_size_p (size))
    zzan_refuse (ZZAN_TOO_BIG, size, zzan_options.max_allocation_size);
  else if (size >= ZZAN_MAX_BLOCK)
    zzan_refuse (ZZAN_TOO_BIG, size, ZZAN_MAX_BLOCK);
  else if (zzan_over_soft_limit)
    zzan_refuse (ZZAN_OVER_RSS_LIMIT, size, zzan_options.soft_rss_limit);
  else
    zzan_refuse (ZZAN_OUT_OF_MEMORY, size, 0);
}

bool
zzan_replaced_p (const void *public, const void *own)
{
  if (public == own)
    return false;

  /* An executable at a fixed address that merely takes the function's
     address has a stub for it, whose symbol is undefined.  */
  Dl_info module;
  const ElfW (Sym) *symbol = NULL;
  dladdr1 (public, &module, (void **) &symbol, RTLD_DL_SYMENT);
  return !symbol || symbol->st_shndx != SHN_UNDEF;
}

/* Return true if glibc's allocator has been used.  A library that is
   loaded with RTLD_DEEPBIND reaches it past ours, and so does an
   executable that looks malloc up with RTLD_NEXT.  */

static bool
libc_heap_used_p (void)
{
  static bool used;
  if (!used && REAL (mallinfo2))
    {
      struct mallinfo2 info = REAL (mallinfo2) ();
      used = info.arena || info.hblks;
    }
  return used;
}

/* Return true if ADDRESS is in a thread's stack or in a module.  */

static bool
variable_p (uintptr_t address)
{
  struct zzan_module module;
  return zzan_find_thread (address) || zzan_find_module (address, &module);
}

enum zzan_owner
zzan_foreign_owner (const void *block)
{
  uintptr_t address = (uintptr_t) block;
  if (zzan_beside_executable && zzan_executable_owns_p (block))
    return ZZAN_EXECUTABLE_OWNS;
  if (address % ZZAN_ALIGN == 0 && libc_heap_used_p () && !variable_p (address))
    return ZZAN_LIBC_OWNS;

  /* Beside an executable, this copy cannot tell what other allocators there are.  */
  return ((zzan_beside_executable ? !variable_p (address) : zzan_malloc_replaced_p ())
	  ? ZZAN_PROGRAM_OWNS : ZZAN_NO_OWNER);
}

/* Report that the byte at ADDRESS, next to a block, was overwritten.  */

static void
report_damage (uintptr_t address)
{
  struct zzan_fault fault = { .error = ZZAN_HEAP_OVERFLOW, .address = address };
  if (zzan_damage_excused_p (address))
    return;
  zzan_heap_find (address, &fault.object);
  zzan_report_damage (&fault);
}

void
zzan_report_free_status (enum zzan_free_status status, uintptr_t address,
			 const struct zzan_claim *claim,
			 const struct zzan_finding *finding)
{
  static const char allocators[][20]
    = { "malloc", "operator new", "operator new []" };
  static const char deallocators[][20]
    = { "free", "operator delete", "operator delete []" };

  struct zzan_object block = { .storage = ZZAN_NO_OBJECT };
  zzan_heap_find (address, &block);
  switch (status)
    {
    case ZZAN_SOUND:
      break;
    case ZZAN_NOT_IN_HEAP:
    case ZZAN_NOT_A_BLOCK:
      zzan_report_bad_free (address);
      break;
    case ZZAN_ALREADY_FREED:
      if (!zzan_free_repeated_by_fork_p ())
	zzan_report_double_free (&block);
      break;
    case ZZAN_DAMAGED:
      report_damage (finding->damage);
      break;
    case ZZAN_WRONG_FAMILY:
      zzan_report_mismatch (&block, allocators[finding->truth.family],
			    deallocators[claim->family]);
      break;
    case ZZAN_WRONG_TYPE:
      if (zzan_options.new_delete_type_mismatch)
	zzan_report_delete_type (&block, finding->truth.align,
				 (claim->size == ZZAN_ANY_SIZE
				  ? block.size : claim->size), claim->align);
      break;
    }
}

void
zzan_free_doubtful (void *block, const struct zzan_claim *claim,
		    uint32_t trace)
{
  int saved_errno = errno;
  uintptr_t address = (uintptr_t) block;
  struct zzan_finding finding;
  enum zzan_free_status status = zzan_heap_inspect (address, claim, &finding);
  enum zzan_owner owner = (status == ZZAN_NOT_IN_HEAP
			   ? zzan_foreign_owner (block) : ZZAN_NO_OWNER);
  if (owner == ZZAN_LIBC_OWNS)
    REAL (free) (block);
  else if (owner == ZZAN_EXECUTABLE_OWNS)
    ZZAN_EXECUTABLES (__rezzan_take_back) (block);
  else if (owner == ZZAN_NO_OWNER)
    {
      zzan_report_free_status (status, address, claim, &finding);
      zzan_heap_free (address, NULL, trace);
    }
  errno = saved_errno;
}

void
__rezzan_take_back (void *block)
{
  uint32_t trace = zzan_begin_release (block);
  zzan_forget_poison (block);
  zzan_heap_free ((uintptr_t) block, NULL, trace);
}

/* The damage that one walk of the heap has found.  */

struct findings
{
  size_t count;
  uintptr_t damage[256];
};

/* If BLOCK is damaged, add that to the findings at DATA and repair it.  */

static void
verify_block (const struct zzan_block *block, void *data)
{
  struct findings *findings = data;
  if (findings->count == ARRAY_SIZE (findings->damage))
    return;

  /* Another thread may be freeing the block, or reusing its slot.  */
  union zzan_record record = zzan_read_record (block->record);
  uintptr_t damage = zzan_heap_find_damage (block);
  size_t room;
  if (damage && zzan_heap_room (block->start, &room) && room == block->size
      && record.state == ZZAN_LIVE
      && record.bits == zzan_read_record (block->record).bits)
    {
      findings->damage[findings->count++] = damage;
      zzan_heap_repair (block);
    }
}

void
zzan_verify_heap (void)
{
  /* A report may allocate, or wait for a thread that does, so none is made
     during the walk.  */
  struct findings findings;
  do
    {
      findings.count = 0;
      zzan_heap_visit (verify_block, &findings);
      for (size_t i = 0; i < findings.count; i++)
	report_damage (findings.damage[i]);
    }
  while (findings.count == ARRAY_SIZE (findings.damage));
}
