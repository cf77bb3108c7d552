/* A loop's accesses are left to a scan only if it is sure to make them all.  */
/* { dg-do compile } */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fdump-tree-all -fno-tree-vectorize -fno-ivopts" } */

extern void opaque (void);

struct all
{
  char counted, cell, after_row, sometimes, early_exit, call, few, shared;
};

int
counted (const struct all *p, int n)
{
  int sum = 0;
  for (int i = 0; i < n; i++)
    {
      sum += p[i].counted;
      if (sum & 4)
	sum *= p[i].sometimes;
    }
  return sum;
}
/* { dg-final { scan-tree-dump {Scanned: read of 1 in [^\n]*counted} "rezzan_checks" } } */
/* { dg-final { scan-tree-dump {Checked: read of 1 in [^\n]*counted} "rezzan_checks" } } */

int
nest (const struct all *p, int rows, int columns, long pitch)
{
  int sum = 0;
  for (int row = 0; row < rows; row++, p += pitch)
    {
      for (int i = 0; i < columns; i++)
	sum = sum * 3 + p[i].cell;
      sum += p[-1].after_row;
    }
  return sum;
}
/* { dg-final { scan-tree-dump {Scanned: read of 1 in [^\n]*cell} "rezzan_checks" } } */
/* { dg-final { scan-tree-dump {Scanned: read of 1 in [^\n]*after_row} "rezzan_checks" } } */

int
early_exit (const struct all *p, int n)
{
  int i = 0;
  while (i < n && p[i].early_exit)
    i++;
  return i;
}

void
call (struct all *p, int n)
{
  for (int i = 0; i < n; i++, opaque ())
    p[i].call = 1;
}

void
few (struct all *p, int n)
{
  for (int i = 0; i < (n & 15); i++)
    p[i].few = i;
}

void
shared (volatile struct all *p, int n)
{
  for (int i = 0; i < n; i++)
    p[i].shared = 1;
}
/* { dg-final { scan-tree-dump-not {Scanned:[^\n]*(sometimes|early_exit|call|few|shared)} "rezzan_checks" } } */
