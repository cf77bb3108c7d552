/* An overflow of a result is found even if the caller does not use it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O0 -O1 -O2" } */
/* { dg-run "0 15" } */
/* { dg-run "0 16" -report "stack-buffer-overflow.*WRITE of size 4 " } */
/* { dg-run "1 15" } */
/* { dg-run "1 16" -report "stack-buffer-overflow.*WRITE of size 4 " } */
/* { dg-run "2 15" } */
/* { dg-run "2 16" -report "stack-buffer-overflow.*WRITE of size 4 " } */
/* { dg-run "3 15" } */
/* { dg-run "3 16" -report "stack-buffer-overflow.*WRITE of size 4 " } */

#include <stdlib.h>
#include "test.h"

struct plain { int elements[16]; };

struct owner
{
  owner () {}
  owner (const owner &) {}
  int elements[16];
};

template<typename T>
__attribute__ ((noipa)) T
make (int index)
{
  T result;
  result.elements[index] = 1;
  return result;
}

int
main (int, char **argv)
{
  int index = atoi (argv[2]);
  switch (atoi (argv[1]))
    {
    case 0:
      make<plain> (index);
      break;
    case 1:
      make<owner> (index);
      break;
    case 2:
      {
	plain unused UNUSED = make<plain> (index);
	break;
      }
    default:
      hide (make<plain> (index).elements);
    }
}
