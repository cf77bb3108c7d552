/* Make the error that the argument names, if any, after much correct use of
   the C library.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <malloc.h>
#include <pthread.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include "test.h"

static char global[13];
static __thread char own[13];

/* libc.a has this too, in a member that the wrapper of regcomp brings in.  */
reg_syntax_t re_syntax_options = 1;

static void *
write_own (void *index)
{
  ((volatile char *) hide (own))[(long) index] = 1;
  hide (strerror (12345));	/* The thread frees this text.  */
  return NULL;
}

int
main (int argc, char **argv)
{
  const char *mode = argv[argc - 1];
#define AT(name) (12 + (strcmp (mode, name) == 0))
  char local[13];
  char *block = hide (malloc (13));
  ((volatile char *) block)[AT ("heap")] = 1;
  ((volatile char *) hide (local))[AT ("stack")] = 1;
  ((volatile char *) hide (global))[AT ("global")] = 1;

  pthread_t thread;
  assert (pthread_create (&thread, NULL, write_own,
			  (void *) (long) AT ("tls")) == 0);
  assert (pthread_join (thread, NULL) == 0);

  strcpy (hide (block), hide ("1234567890123" + 13 - AT ("strcpy")));
  sprintf (hide (block), "%*d", AT ("sprintf"), argc);
  /* The wrapper of this looks for libc's function only when it is called.  */
  setbuffer (stdin, hide (malloc (12)), AT ("rare"));
  if (strcmp (mode, "leak") == 0)
    for (int i = 0; i < 10; i++)
      hide (malloc (7));

  /* libc allocates from our heap, even with its own allocator linked.  */
  assert (hide ((void *) malloc_stats));
  char *path = hide (realpath ("/", NULL));
  ((volatile char *) path)[AT ("libc's block") - 11];
  free (path);

  int status;
  if (fork () == 0)
    _exit (!hide (malloc (1)));
  assert (wait (&status) > 0 && status == 0);
  free (block);
  return 0;
}
