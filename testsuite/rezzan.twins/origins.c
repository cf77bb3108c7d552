/* Among many unset blocks, the report names the one that is used.  */
/* { dg-levels "-O1" } */
/* { dg-additional-options "-fsanitize=memory" } */
/* { dg-run "0" -report "use-of-uninitialized-value.*heap allocation:\n *#0 \[^\n\]* in chosen " } */
/* { dg-run "1" -report "use-of-uninitialized-value.*heap allocation:\n *#0 \[^\n\]* in chosen " } */
/* { dg-run "2731" -report "use-of-uninitialized-value.*heap allocation:\n *#0 \[^\n\]* in chosen " } */
/* { dg-run "4999" -report "use-of-uninitialized-value.*heap allocation:\n *#0 \[^\n\]* in chosen " } */
/* { dg-run "7" -env "REZZAN_OPTIONS=malloc_context_size=0" -report "use-of-uninitialized-value.*origin of the value is not known" } */

#include <stdlib.h>
#include "test.h"

struct span
{
  char *start, *end;
};

__attribute__ ((noipa)) static struct span *
chosen (void)
{
  return hide (malloc (sizeof (struct span)));
}

int
main (int argc, char **argv)
{
  struct span *span = NULL;
  for (int i = 0; i < 5000; i++)
    if (i == atoi (argv[argc - 1]))
      span = chosen ();
    else
      free (hide (malloc (16)));

  /* This would be 0 in both twins if each word had the same pattern.  */
  if (span->end - span->start > 100)
    abort ();
}
