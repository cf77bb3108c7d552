/* Keep twins from having any effect outside themselves.

   They have no descriptors and write to no shared memory.  A seccomp filter lets
   the runtime make any system call, and other code only those that stay within the
   process.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "twins/isolation.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

#include "base/kernel.h"
#include "base/own-code.h"
#include "process/print.h"
#include "twins/machine.h"
#include "twins/mappings.h"

#define LOAD(field, offset) \
  BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offsetof (struct seccomp_data, field) + offset)
#define RETURN(action) BPF_STMT (BPF_RET | BPF_K, action)
#define TEST(operator, value, if_true, if_false) \
  BPF_JUMP (BPF_JMP | operator | BPF_K, value, if_true, if_false)

/* Answer the call NAME with ACTION.  */
#define RULE(name, action) TEST (BPF_JEQ, SYS_##name, 0, 1), RETURN (action)

/* The call succeeds without being made.  */
#define SKIP (SECCOMP_RET_ERRNO | 0)

/* Install the filter, and return true if that works.  */

static bool
filter_calls (void)
{
  /* The filter has words of 32 bits.  */
  uintptr_t start = (uintptr_t) zzan_code_start;
  uint32_t size = (uintptr_t) zzan_code_end - start;
  struct sock_filter filter[] = {
    LOAD (arch, 0),
    TEST (BPF_JEQ, ZZAN_AUDIT_ARCH, 1, 0),
    RETURN (SECCOMP_RET_TRAP),
    LOAD (instruction_pointer, sizeof (uint32_t)),
    TEST (BPF_JEQ, start >> 32, 1, 0),
    TEST (BPF_JEQ, (start + size) >> 32, 0, 4),
    LOAD (instruction_pointer, 0),
    BPF_STMT (BPF_ALU | BPF_SUB | BPF_K, (uint32_t) start),
    TEST (BPF_JGT, size, 1, 0),
    RETURN (SECCOMP_RET_ALLOW),
    LOAD (nr, 0),
    RULE (brk, SECCOMP_RET_ALLOW),
    RULE (mmap, SECCOMP_RET_ALLOW),
    RULE (munmap, SECCOMP_RET_ALLOW),
    RULE (rt_sigprocmask, SECCOMP_RET_ALLOW),
    RULE (rt_sigreturn, SECCOMP_RET_ALLOW),
    RULE (set_robust_list, SECCOMP_RET_ALLOW),
    RULE (sigaltstack, SECCOMP_RET_ALLOW),
    RULE (clock_nanosleep, SKIP),

    /* It has nobody to wake, and nobody would wake it.  */
    TEST (BPF_JEQ, SYS_futex, 0, 4),
    LOAD (args[1], 0),
    BPF_STMT (BPF_ALU | BPF_AND | BPF_K, FUTEX_CMD_MASK),
    TEST (BPF_JEQ, FUTEX_WAKE, 0, 1),
    RETURN (SKIP),
    RETURN (SECCOMP_RET_TRAP)
  };
  struct sock_fprog program = { ARRAY_SIZE (filter), filter };
  return (zzan_syscall (SYS_prctl, PR_SET_NO_NEW_PRIVS, 1) == 0
	  && zzan_syscall (SYS_seccomp, SECCOMP_SET_MODE_FILTER,
			   SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0);
}

bool
zzan_isolate (bool debugger)
{
  /* The terminal's signals are not for it.  */
  zzan_syscall (SYS_setpgid, 0, 0);
  zzan_syscall (SYS_prctl, PR_SET_NAME, "rezzan-twin");
  zzan_syscall (SYS_prctl, PR_SET_CHILD_SUBREAPER, 1);
  static const struct zzan_signal_action usual = { .disposition = SIG_DFL };
  zzan_change_action (SIGSYS, &usual, NULL);

  /* That descriptor is closed, and so there is no log either.  */
  zzan_print_to_stream (0);
  if (zzan_syscall (SYS_close_range, 0, ~0u) < 0 || !zzan_unshare_memory (debugger)
      || (debugger && !zzan_patch_calls ()))
    return false;

  /* A twin that crashes must leave no core.  */
  zzan_syscall (SYS_prctl, PR_SET_DUMPABLE, 0);
  return filter_calls ();
}
