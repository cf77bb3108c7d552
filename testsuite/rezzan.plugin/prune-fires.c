/* Each rule fires where it should.  */
/* { dg-do compile } */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fdump-tree-all -fno-tree-vectorize" } */

struct node { long first; int second, third; char flag; };
extern void opaque (void);
static const char table[256] = { 1, 2, 3 };

int
in_range (unsigned char c)
{
  return table[c];
}
/* { dg-final { scan-tree-dump {Safe: read of 1 in \S+ = table} "rezzan_checks" } } */

void
again (int *counter, int often)
{
  if (*counter > often)
    *counter = 0;
}
/* { dg-final { scan-tree-dump {Covered: write of 4 in [^\n]*counter} "rezzan_checks" } } */

int
between (struct node *ends)
{
  return ends->first + ends->flag ? ends->third : 0;
}
/* { dg-final { scan-tree-dump {Grouped: read of \d in [^\n]*ends\S*(first|flag)} "rezzan_checks" } } */
/* { dg-final { scan-tree-dump {Covered: read of 4 in [^\n]*ends\S*third} "rezzan_checks" } } */

void
invariant (char *out, const struct node *fixed)
{
  do
    *out = fixed->second;
  while (*++out);
}
/* { dg-final { scan-tree-dump {Hoisted: read of 4 in [^\n]*fixed} "rezzan_checks" } } */

int
cannot_stray (unsigned i, int value)
{
  int ring[8] = { 0 };
  ring[i & 7] = value;
  opaque ();
  return ring[(i >> 3) & 7];
}

int
can_stray (unsigned i, int value)
{
  int loose[8] = { 0 };
  loose[i] = value;
  return loose[1];
}
/* { dg-final { scan-tree-dump-not "Guarded: ring" "rezzan_frame" } } */
/* { dg-final { scan-tree-dump "Guarded: loose, 32 bytes" "rezzan_frame" } } */
