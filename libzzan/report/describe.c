/* Say what lies at an address.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/print.h"
#include "process/threads.h"
#include "report/backtrace.h"
#include "report/bundled.h"
#include "report/deliver.h"
#include "report/describe.h"
#include "verdict/verdict.h"

/* Write into the SIZE bytes of TEXT how ADDRESS lies to OBJECT.  */

static void
locate (char *text, size_t size, uintptr_t address,
	const struct zzan_object *object)
{
  uintptr_t start = object->start, end = start + object->size;
  const char *relation = "inside of";
  size_t distance = address - start;
  if (address < start)
    relation = "before", distance = start - address;
  else if (address >= end)
    relation = "after", distance = address - end;
  zzan_snprintf (text, size, ZZAN_ADDRESS " is located %zu bytes %s", address,
		 distance, relation);
}

/* Print EVENT, in which a block was treated as VERB says.  */

static void
print_event (const char *verb, struct zzan_event event)
{
  zzan_print_line (ZZAN_MAGENTA, "%s by thread T%u here:", verb, event.thread);
  zzan_print_trace (event.trace);
}

/* Describe the heap's BLOCK, after the words in LEAD.  */

static void
describe_block (const char *lead, const struct zzan_object *block)
{
  zzan_print_line (ZZAN_GREEN,
		   "%s %zu-byte region [" ZZAN_ADDRESS "," ZZAN_ADDRESS ")",
		   lead, block->size, block->start,
		   block->start + block->size);
  if (block->freed)
    print_event ("freed", block->release);
  print_event (block->freed ? "previously allocated" : "allocated",
	       block->allocation);
}

/* Return NAME, which may be null, as the source spells it.  That may use
   BUFFER.  */

static const char *
spell (const char *name, char buffer[ZZAN_NAME_SIZE])
{
  return (name && *name ? zzan_demangle (name, buffer, ZZAN_NAME_SIZE)
	  : "<unknown>");
}

/* Describe the local or global VARIABLE, after the words in LEAD.  */

static void
describe_variable (const char *lead, const struct zzan_object *variable)
{
  char name_buffer[ZZAN_NAME_SIZE], place_buffer[ZZAN_NAME_SIZE];
  const char *name = spell (variable->name, name_buffer);
  const char *place = spell (variable->place, place_buffer);
  bool local = variable->storage == ZZAN_LOCAL;
  if (!local)
    place = zzan_strip_path (place);
  char line[32] = "";
  if (local && variable->line)
    zzan_snprintf (line, sizeof line, " at line %u", variable->line);

  zzan_print_line (ZZAN_GREEN,
		   "%s %s variable '%s' defined in '%s'%s (" ZZAN_ADDRESS
		   ") of size %zu", lead, local ? "local" : "global", name,
		   place, line, variable->start, variable->size);
  zzan_print ("\n");
}

void
zzan_describe (uintptr_t address, const struct zzan_object *object)
{
  char lead[80];
  locate (lead, sizeof lead, address, object);
  switch (object->storage)
    {
    case ZZAN_HEAP_BLOCK:
      describe_block (lead, object);
      break;
    case ZZAN_LOCAL:
    case ZZAN_GLOBAL:
      describe_variable (lead, object);
      break;
    case ZZAN_ALLOCA_BLOCK:
      zzan_print_line (ZZAN_GREEN, "%s %zu-byte alloca region ["
		       ZZAN_ADDRESS "," ZZAN_ADDRESS ")", lead, object->size,
		       object->start, object->start + object->size);
      zzan_print ("\n");
      break;
    case ZZAN_NO_OBJECT:
      if (zzan_on_own_stack_p (address))
	{
	  zzan_print_line (ZZAN_GREEN, "Address " ZZAN_ADDRESS " is located "
			   "in stack of thread T%u", address,
			   zzan_thread_number ());
	  zzan_print ("\n");
	}
      break;
    }
}

void
zzan_describe_member (uintptr_t address, uintptr_t start, size_t size,
		      const char *name)
{
  char lead[80];
  locate (lead, sizeof lead, address,
	  &(struct zzan_object) { .start = start, .size = size });
  zzan_print_line (ZZAN_GREEN, "%s member %s (" ZZAN_ADDRESS ")", lead, name, start);
}

void
zzan_describe_address (uintptr_t address)
{
  struct zzan_object object;
  if (!zzan_find_object (address, &object))
    object = (struct zzan_object) { .storage = ZZAN_NO_OBJECT };
  zzan_describe (address, &object);
}
