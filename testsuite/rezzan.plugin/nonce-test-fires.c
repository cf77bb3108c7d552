/* A loop over a buffer stays out of the slow path wherever its data holds TAG.  */
/* { dg-levels "-O2 -O3" } */

#include <stdlib.h>
#include "test.h"

#define SIZE 1024

extern const unsigned char __rezzan_v1_key[8];

/* These local entries hide the runtime's, and only count their calls.  */
volatile long visits;
__asm__ (".pushsection .text\n"
	 ".irp name, rax, rcx, rdx, rbx, rbp, rsi, rdi, r8, r9, r10, r11\n"
	 "__rezzan_v1_suspect_\\name:\n"
	 ".endr\n"
	 "incq visits(%rip)\n"
	 "ret\n"
	 ".popsection");

/* The early exit rules out a scan.  */
__attribute__ ((noipa)) static long
length (const char *text)
{
  const char *end = text;
  while (*end > 1 || *end < 0)
    end++;
  return end - text;
}

int
main (void)
{
  static char text[2 * SIZE] __attribute__ ((aligned (2 * SIZE)));

  /* The other bytes must not be the nonce's, even after the terminator.  */
  char other = 'a';
  while (other == __rezzan_v1_key[1] || other == __rezzan_v1_key[2])
    other++;
  text[SIZE + 1] = other;

  for (int places = 0; places < 256; places++)
    {
      for (int i = 0; i < SIZE; i++)
	text[i] = places >> i % 8 & 1 ? 0xf7 : other;
      visits = 0;
      assert (length (text) == SIZE && visits <= 1);
    }
}
