/* A fuzzer's target, in the shape that a macro chooses.  What an input does
   depends on its first byte.  */

#include <sys/mman.h>
#include <unistd.h>
#include "leaks.aux.h"

#ifndef OLD_BLOCKS
# define OLD_BLOCKS 3
#endif

static void **volatile old, *volatile cache, *volatile spare;

static uintptr_t litter;

/* This gets a guard page.  */
static char *volatile stack;
#define PAGE 4096

/* Make what the process has before any input, with one leak.  */

APART static void
set_up (void)
{
  for (int i = 0; i < OLD_BLOCKS; i++)
    {
      void **block = calloc (2, sizeof *block);
      block[0] = old;
      old = block;
    }
  spare = malloc (8);
  make (99);
  hide (NULL);
}

APART static void
known_leak (void)
{
  make (33);
  hide (NULL);
}

APART static void
run (int byte)
{
  /* A library keeps this from its first use, and replaces that each time.  */
  if (!cache)
    cache = malloc (100);
  free (old[1]);
  old[1] = malloc (byte);

  if (byte == 'L')
    make (731);
  else if (byte == 'S')		/* As many blocks are live as before.  */
    {
      make (731);
      free (spare);
      spare = NULL;
    }
  else if (byte == 'T' && !litter)	/* Dead frames point to it from now on.  */
    litter = make (731);
  else if (byte == 'K')
    known_leak ();
  else if (byte && strchr ("GMU", byte) && !stack)
    {
      stack = aligned_alloc (PAGE, 2 * PAGE);
      if (byte == 'G')
	mprotect (stack, PAGE, PROT_NONE);
      else if (byte == 'U')
	munmap (stack, PAGE);
      else
	mmap (stack, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
	      -1, 0);
      store (stack + PAGE, make (8), 0);
    }
}

APART static void
run_input (const uint8_t *data, size_t size)
{
  if (size && *data == 'D')	/* No block comes or goes.  */
    spare = NULL;
  else
    run (size ? *data : 0);
}

#ifdef HARNESS

APART static void
first_use (void)
{
  static bool used;
  if (!used)
    make (55);
  used = true;
}

int
LLVMFuzzerInitialize (int *argc UNUSED, char ***argv UNUSED)
{
  set_up ();
  return 0;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  first_use ();
  run_input (data, size);
  return 0;
}

#else

/* Fill a frame with pointers to the disguised BLOCK.  */

APART __attribute__ ((no_sanitize_address)) static void
spread (uintptr_t block)
{
  void *volatile copies[64] UNUSED;
  for (int i = 0; i < 64; i++)
    copies[i] = (void *) ~block;
}

/* Run the next input, and return its byte.  */

APART static int
run_next (void)
{
  uint8_t byte = 0;
  run_input (&byte, read (STDIN_FILENO, &byte, 1) == 1);
  return byte;
}

int
main (int argc UNUSED, char **argv UNUSED)
{
# ifdef EXPLICIT
  __AFL_LSAN_OFF ();
  set_up ();
  __AFL_LSAN_ON ();
# else
  set_up ();
# endif
  scrub ();
  __AFL_INIT ();
# ifdef LOOP
  while (__AFL_LOOP (argc > 1 ? atoi (argv[1]) : 3))
# endif
    {
      /* A register holds this until the next turn.  */
      void *local = hide (malloc (21));
      if (run_next () != 'R')
	free (local);
      if (litter)
	spread (litter);
# ifdef EXPLICIT
      __AFL_LEAK_CHECK ();
# endif
    }
# ifdef LOOP
  old = NULL;			/* No input is to blame for this.  */
# endif
}

#endif
