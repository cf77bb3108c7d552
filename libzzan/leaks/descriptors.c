/* Find glibc's descriptors of threads, as a debugger does.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "leaks/descriptors.h"

#include "base/kernel.h"
#include "base/real.h"

/* The kernel has no more identifiers.  */
#define MOST_THREADS (4 * MIB)

/* How glibc describes a member of one of its structures to libthread_db.  */

struct member
{
  uint32_t bits, count, offset;
};

#define OFFSET(name) (REAL_AS (const struct member *, name)->offset)

/* The heads of glibc's lists of the threads on its own stacks, and on the
   program's.  In a dynamic link, they are in the dynamic linker's state.  */
extern char _dl_stack_used[] __attribute__ ((weak));
extern char _dl_stack_user[] __attribute__ ((weak));

size_t
zzan_descriptor_size (void)
{
  return *REAL_AS (const uint32_t *, "_thread_db_sizeof_pthread");
}

/* Call VISIT with DATA for the descriptors in the circular list at HEAD.  Its
   forward links are whole at every instruction, unless the program has freed
   the stack of a thread without joining it.  */

static void
visit_list (const char *head, void (*visit) (struct zzan_range, void *),
	    void *data)
{
  size_t next = OFFSET ("_thread_db_list_t_next");
  const char *link = head;
  for (size_t i = 0; i < MOST_THREADS; i++)
    {
      link = *(const char *const *) (link + next);
      if (link == head || !zzan_readable_p ((uintptr_t) link + next))
	break;
      uintptr_t start = (uintptr_t) link - OFFSET ("_thread_db_pthread_list");
      visit ((struct zzan_range) { start, start + zzan_descriptor_size () },
	     data);
    }
}

void
zzan_visit_descriptors (void (*visit) (struct zzan_range, void *), void *data)
{
  const char *used = _dl_stack_used, *user = _dl_stack_user;
  if (!used)
    {
      const char *state = *REAL_AS (const char **, "__nptl_rtld_global");
      used = state + OFFSET ("_thread_db_rtld_global__dl_stack_used");
      user = state + OFFSET ("_thread_db_rtld_global__dl_stack_user");
    }
  visit_list (used, visit, data);
  visit_list (user, visit, data);
}
