/* A check is an inline filter, with one test of alignment for a group,
   and its slow path costs a leaf function no frame.  */
/* { dg-do compile } */
/* { dg-levels "-O2" } */

struct record { long a, b, c, d; };

long
sum (const struct record *r)
{
  return r->a * r->b + r->c * r->d;
}

/* { dg-final { scan-assembler-times {testb \$[37], %dil} 1 } } */
/* { dg-final { scan-assembler-times {cmpb \$0xf7} 2 } } */
/* { dg-final { scan-assembler-times {call \*__rezzan_v1_suspect} 4 } } */
/* { dg-final { scan-assembler-not {push|sub[^\n]*rsp} } } */
