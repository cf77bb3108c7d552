/* A short read into a large buffer does not touch the rest of it, and a
   long one is still caught.  */
/* { dg-levels "-O2" } */

#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include "test.h"

enum { SIZE = (1 << 20) + 3 };
static char global[SIZE];

static long
faults (void)
{
  struct rusage usage;
  getrusage (RUSAGE_SELF, &usage);
  return usage.ru_minflt;
}

int
main (int argc, char **argv)
{
  char local[SIZE];
  char *buffer = hide (strcmp (argv[argc - 1], "local") == 0 ? local : global);
  int ends[2];
  assert (pipe (ends) == 0 && write (ends[1], "short", 5) == 5);
  long first = faults ();
  assert (read (ends[0], buffer, SIZE) == 5);
  assert (faults () - first < 16);

  int zeros = open ("/dev/zero", O_RDONLY);
  assert (read (zeros, buffer + 5000, SIZE - 5000) > 0);
  before ();
  return read (zeros, buffer + 5000, SIZE - 4999) < 0;
}

/* { dg-run "local" -output "BEFORE" -report "stack-buffer-overflow" } */
/* { dg-run "global" -output "BEFORE" -report "global-buffer-overflow" } */
