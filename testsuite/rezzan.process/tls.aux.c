/* A library with many thread-local variables, which take long to guard.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define FOUR(x, p) x (p##0) x (p##1) x (p##2) x (p##3)
#define SIXTEEN(x, p) FOUR (x, p##0) FOUR (x, p##1) FOUR (x, p##2) FOUR (x, p##3)
#define MANY(x, p) \
  SIXTEEN (x, p##0) SIXTEEN (x, p##1) SIXTEEN (x, p##2) SIXTEEN (x, p##3)
#define VARIABLE(name) __thread char name[8];
#define BATCH(p) MANY (VARIABLE, p)

MANY (VARIABLE, first)
BATCH (a) BATCH (b) BATCH (c) BATCH (d) BATCH (e) BATCH (f) BATCH (g) BATCH (h)
BATCH (i) BATCH (j) BATCH (k) BATCH (l) BATCH (m) BATCH (n) BATCH (o) BATCH (p)

char *
variable (void)
{
  return first000;
}

char shared[8];
