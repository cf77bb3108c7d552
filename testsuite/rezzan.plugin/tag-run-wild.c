/* In a loop too, it is the access that faults on a wild and misaligned pointer.  */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fno-ivopts" } */
/* { dg-run "" -report "SEGV on unknown address 0x0*123458" -output "WRITE" } */

struct item
{
  int key;
  char kind, flags;
  short count;
};

__attribute__ ((noipa)) static void
number (struct item *p, long n, volatile int *stop)
{
  for (; n != 0 && !*stop; n--)
    p++->count = n;
}

int
main (void)
{
  int stop = 0;
  number ((struct item *) 0x123452, 100, &stop);
}
