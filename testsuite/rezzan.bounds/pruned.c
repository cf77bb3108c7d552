/* The common shapes of access get no check of their bounds, or share one.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do compile } */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fplugin-arg-rezzan-bounds=1 -fdump-tree-optimized" } */

struct node { struct node *next; int table[16]; int value; };
int counts[256];

int
sum_list (struct node *node, unsigned hash)
{
  int sum = 0;
  for (; node; node = node->next)
    sum += node->value + node->table[hash % 16];
  return sum;
}

void
count (const unsigned char *text, long length)
{
  for (long i = 0; i < length; i++)
    counts[text[i]]++;
}

void
filter (char *out, const char *in)
{
  for (; *in; in++)
    if (*in != ' ')
      *out++ = *in;
}

/* Only this needs a search for its object, and one serves both accesses.  */

int
gather (const int *table, const int *indices, long length)
{
  int sum = 0;
  for (long i = 0; i < length; i++)
    sum += table[indices[i]] + table[indices[i] / 2];
  return sum;
}

/* { dg-final { scan-tree-dump-not "check_member" "optimized" } } */
/* { dg-final { scan-tree-dump-times "find_extent" 1 "optimized" } } */
/* { dg-final { scan-tree-dump-times "check_jump" 2 "optimized" } } */
