/* A call that _FORTIFY_SOURCE would abort gets a report first.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-additional-options "-fplugin-arg-rezzan-bounds=1 -D_FORTIFY_SOURCE=2 -w" } */
/* { dg-levels "-O2" } */
/* { dg-run "strcpy" -report "intra-object-overflow.*WRITE of size 9 .*'name'" } */
/* { dg-run "sprintf" -report "intra-object-overflow.*WRITE of size 9 .*'name'" } */
/* { dg-run "fgets" -report "intra-object-overflow.*WRITE of size 9 .*'name'" } */

#include <string.h>
#include "test.h"

struct { char name[8]; int admin; } user;

int
main (int argc, char **argv)
{
  char *text = hide ("12345678");
  if (strcmp (argv[1], "strcpy") == 0)
    strcpy (user.name, text);
  else if (strcmp (argv[1], "sprintf") == 0)
    sprintf (user.name, "%s%s", text, text + 8);
  else
    fgets (user.name, argc * 6, fmemopen (text, 8, "r"));
  return 0;
}
