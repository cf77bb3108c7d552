/* Print the sum of the record in a file.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "record.h"

int
main (int argc, char **argv)
{
  unsigned char buffer[256];
  FILE *file = argc > 1 ? fopen (argv[1], "rb") : NULL;
  if (!file)
    return 1;
  size_t size = fread (buffer, 1, sizeof buffer, file);
  fclose (file);

  unsigned char *data = malloc (size);
  if (!data)
    return 1;
  memcpy (data, buffer, size);
  printf ("%d\n", record_sum (data, size));
  free (data);
  return 0;
}
