/* Wrap the functions that start, await, trace and talk to other processes.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <argp.h>
#include <limits.h>
#include <linux/capability.h>
#include <spawn.h>
#include <sys/msg.h>
#include <sys/ptrace.h>
#include <sys/shm.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <wordexp.h>

#include "entry/libc/rare.h"

#define SPAWNER(name)							\
  FORWARD (name, OUT (pid_t), STRING, IN (posix_spawn_file_actions_t),	\
	   IN (posix_spawnattr_t), STRINGS, STRINGS)

SPAWNER (posix_spawn)
SPAWNER (posix_spawnp)
#if __GLIBC_PREREQ (2, 39)
SPAWNER (pidfd_spawn)
SPAWNER (pidfd_spawnp)
#endif
FORWARD (wordexp, STRING, OUT (wordexp_t))

/* Check the next two ARGUMENTS, which are as those of `main'.  */

static void
check_words (va_list *arguments)
{
  int count = va_arg (*arguments, int);
  char **words = zzan_take_pointer (arguments);
  for (int i = 0; i < count; i++)
    {
      CHECK_IN (words + i);
      zzan_check_string (words[i]);
    }
}

FORWARD (argp_parse, IN (struct argp), check_words (arguments), ANY, OUT (int))

WRAP_FILL (int, waitid, (idtype_t kind, id_t id, siginfo_t *out, int flags),
	   (kind, id, out, flags), out, out ? sizeof *out : 0,
	   on_success (result, UNLIMITED))

/* Credentials.  */

FORWARD (getresuid, OUT (uid_t), OUT (uid_t), OUT (uid_t))
FORWARD (getresgid, OUT (gid_t), OUT (gid_t), OUT (gid_t))

/* Check the ARGUMENTS of a call that moves capabilities in DIRECTION.  Their
   size depends on the version in the header.  */

static void
check_capabilities (va_list *arguments, enum zzan_direction direction)
{
  cap_user_header_t header = zzan_take_pointer (arguments);
  if (!zzan_check_readable (header, sizeof *header))
    return;
  size_t count = 0;
  if (header->version == _LINUX_CAPABILITY_VERSION_1)
    count = _LINUX_CAPABILITY_U32S_1;
  else if (header->version == _LINUX_CAPABILITY_VERSION_2
	   || header->version == _LINUX_CAPABILITY_VERSION_3)
    count = _LINUX_CAPABILITY_U32S_3;
  zzan_take_object (arguments, count * sizeof (struct __user_cap_data_struct),
		    direction);
}

FORWARD (capget, check_capabilities (arguments, ZZAN_WRITE))
FORWARD (capset, check_capabilities (arguments, ZZAN_READ))

/* Tracing.  */

/* Return the size of what the ptrace REQUEST reads at its `data'.  */

static size_t
tracer_input (int request)
{
  switch (request)
    {
    case PTRACE_SETREGS:
      return sizeof (struct user_regs_struct);
    case PTRACE_SETFPREGS:
      return sizeof (struct user_fpregs_struct);
    case PTRACE_SETSIGINFO:
      return sizeof (siginfo_t);
    default:
      return 0;
    }
}

/* Likewise for what it writes there.  */

static size_t
tracer_output (int request)
{
  switch (request)
    {
    case PTRACE_GETREGS:
      return sizeof (struct user_regs_struct);
    case PTRACE_GETFPREGS:
      return sizeof (struct user_fpregs_struct);
    case PTRACE_GETSIGINFO:
      return sizeof (siginfo_t);
    case PTRACE_GETEVENTMSG:
      return sizeof (unsigned long);
    default:
      return 0;
    }
}

INTERPOSE (long, ptrace, (int request, pid_t pid, void *address, void *data))
{
  /* For a set of registers, the kernel leaves the size that it used.  */
  struct iovec *set = data;
  bool sized = ((request == PTRACE_GETREGSET || request == PTRACE_SETREGSET)
		&& zzan_check_readable (set, sizeof *set));
  check_if_given (data, tracer_input (request), ZZAN_READ);
  struct zzan_write_limit limit
    = (sized ? zzan_find_write_limit (set->iov_base, set->iov_len)
       : zzan_find_write_limit (data, tracer_output (request)));
  long result = NEXT (ptrace) (request, pid, address, data);
  if (result != 0)
    return result;
  if (sized && request == PTRACE_SETREGSET)
    check_read (set->iov_base, set->iov_len);
  else
    zzan_check_write_limit (&limit,
			    sized ? set->iov_len : tracer_output (request));
  return result;
}

/* Messages and shared memory.  A message starts with its type.  */

FORWARD (eventfd_read, ANY, OUT (uint64_t))
WRAP_BEFORE (int, msgsnd, (int id, const void *message, size_t size, int flags),
	     (id, message, size, flags),
	     IF_USES (zzan_use_sent ((const long *) message + 1, size)),
	     check_if_given (message, size > INT_MAX ? 0 : sizeof (long) + size,
			     ZZAN_READ))
WRAP_FILL (ssize_t, msgrcv,
	   (int id, void *out, size_t size, long type, int flags),
	   (id, out, size, type, flags), out,
	   saturating_add (sizeof (long), size),
	   on_success (result, sizeof (long) + result))

/* Return the size of what the shmctl COMMAND writes.  */

static size_t
segment_output (int command)
{
  switch (command)
    {
    case IPC_STAT:
    case SHM_STAT:
    case SHM_STAT_ANY:
      return sizeof (struct shmid_ds);
    case IPC_INFO:
      return sizeof (struct shminfo);
    case SHM_INFO:
      return sizeof (struct shm_info);
    default:
      return 0;
    }
}

WRAP_CHECK_AND_FILL (int, shmctl, (int id, int command, struct shmid_ds *out),
		     (id, command, out),
		     check_if_given (out, command == IPC_SET ? sizeof *out : 0,
				     ZZAN_READ),
		     out, segment_output (command),
		     on_success (result, UNLIMITED))
WRAP_FILL (int, mincore, (void *start, size_t size, unsigned char *out),
	   (start, size, out), out, size / PAGE_SIZE + (size % PAGE_SIZE != 0),
	   result == 0 ? UNLIMITED : 0)
