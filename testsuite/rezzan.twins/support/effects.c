/* Append a line to a file, add up standard input, and close standard output.  Then
   wait for the file `go'.  A line that is no number leaves a value unset.  */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__ ((noipa)) static void
parse (const char *line, long *value)
{
  if (*line >= '0' && *line <= '9')
    *value = atol (line);
}

int
main (void)
{
  FILE *log = fopen ("log", "a");
  fputs ("entry\n", log);
  fclose (log);

  char line[32];
  long total = 0;
  while (fgets (line, sizeof line, stdin))
    {
      long value;
      parse (line, &value);
      if (value < 1000000)	/* The use.  */
	total += value;
    }
  printf ("%ld\n", total);
  fclose (stdout);
  while (access ("go", F_OK) != 0)
    usleep (10000);
  return 7;
}
