/* A jump that neither the runtime nor checked code sees.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

static __thread void *landing[5];

__attribute__ ((noipa)) void
jump_unseen (void)
{
  __builtin_longjmp (landing, 1);
}

/* Call FUNCTION with DATA, until it returns or calls jump_unseen.  */

void
call_unseen (void (*function) (void *), void *data)
{
  if (!__builtin_setjmp (landing))
    function (data);
}
