/* A private view of the program's memory.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>
#include "view.h"

void
view_reset (struct view *view, pid_t thread)
{
  view->thread = thread;
  view->count = 0;
}

/* Return VIEW's line for ADDRESS, or null if it cannot be had.  */

static struct view_line *
find_line (struct view *view, uintptr_t address)
{
  uintptr_t start = align_down (address, VIEW_LINE);
  for (unsigned i = view->count; i-- > 0;)
    if (view->starts[i] == start)
      return &view->lines[i];
  if (view->count == VIEW_LINES)
    return NULL;

  /* The runtime may check the ranges that libc's function is given.  */
  struct view_line *line = &view->lines[view->count];
  struct iovec to = { line->bytes, VIEW_LINE };
  struct iovec from = { (void *) start, VIEW_LINE };
  if (syscall (SYS_process_vm_readv, view->thread, &to, 1L, &from, 1L, 0L)
      != VIEW_LINE)
    return NULL;
  for (size_t i = 0; i < ARRAY_SIZE (line->unknown); i++)
    line->unknown[i] = 0;
  view->starts[view->count++] = start;
  return line;
}

size_t
view_copy (struct view *view, uintptr_t address, uint8_t *buffer, size_t size)
{
  const struct view_line *line = NULL;
  for (size_t i = 0; i < size; i++)
    {
      size_t at = (address + i) % VIEW_LINE;
      if (!line || at == 0)
	line = find_line (view, address + i);
      if (!line || (line->unknown[at / 64] >> at % 64 & 1))
	return i;
      buffer[i] = line->bytes[at];
    }
  return size;
}

struct value
view_load (struct view *view, uintptr_t address, unsigned size)
{
  struct value value = { 0, false };
  uint8_t *bytes = (uint8_t *) &value.bits;
  value.known = view_copy (view, address, bytes, size) == size;
  return value;
}

bool
view_store (struct view *view, uintptr_t address, unsigned size,
	    struct value value)
{
  struct view_line *line = NULL;
  for (size_t i = 0; i < size; i++, value.bits >>= 8)
    {
      size_t at = (address + i) % VIEW_LINE;
      if (!line || at == 0)
	line = find_line (view, address + i);
      if (!line)
	return false;
      uint64_t bit = (uint64_t) 1 << at % 64;
      line->bytes[at] = value.bits;
      line->unknown[at / 64] &= ~bit;
      line->unknown[at / 64] |= value.known ? 0 : bit;
    }
  return true;
}
