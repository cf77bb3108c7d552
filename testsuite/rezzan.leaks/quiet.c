/* In a child of a fuzzer's fork server, a check that finds nothing makes no
   system call.  */
/* { dg-levels "-O2" } */
/* { dg-run "" -env "REZZAN_OPTIONS=detect_leaks=1 __AFL_SHM_ID=0" } */

#include <sys/wait.h>
#include <unistd.h>
#include "seccomp.aux.h"
#include "leaks.aux.h"

static void **volatile table;

int
main (void)
{
  /* The first child leaves a hint for the second.  */
  for (int child = 0; child < 2; child++)
    {
      if (fork () == 0)
	{
	  table = calloc (2000, sizeof *table);
	  for (int i = 0; i < 2000; i += 10)
	    table[i] = malloc (24);
	  if (child > 0)
	    filter_calls (SYS_exit_group, SECCOMP_RET_ALLOW,
			  SECCOMP_RET_KILL_PROCESS);
	  exit (0);
	}
      int status = -1;
      wait (&status);
      assert (status == 0);
    }
}
