/* A pool that is annotated for AddressSanitizer builds and runs unchanged.  */
/* { dg-levels "-O2" } */

#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include "test.h"

/* GCC 12's header lacks these.  */
void __sanitizer_annotate_double_ended_contiguous_container
  (const void *, const void *, const void *, const void *, const void *,
   const void *);
int __sanitizer_verify_double_ended_contiguous_container
  (const void *, const void *, const void *, const void *);
void __sanitizer_copy_contiguous_container_annotations
  (const void *, const void *, const void *, const void *);

/* Calls that tell the runtime nothing must still link, and do no harm.  */

static void
make_idle_calls (void)
{
  char *deque = hide (memset (malloc (64), 'd', 64)), *end = deque + 64;
  __sanitizer_annotate_double_ended_contiguous_container (deque, end, deque, end,
							  deque + 8, deque + 16);
  assert (__sanitizer_verify_double_ended_contiguous_container
	  (deque, deque + 8, deque + 16, end));
  __sanitizer_copy_contiguous_container_annotations (deque, deque + 32,
						     deque + 32, end);
  assert (deque[8] == 'd');

  size_t scale, offset, again;
  __asan_get_shadow_mapping (&scale, &offset);
  __asan_get_shadow_mapping (NULL, &again);
  assert (scale == 3 && again == offset);
  assert (*(volatile char *) (((size_t) deque >> scale) + offset) == 0);
  *(volatile char *) (((size_t) &again >> scale) + offset) = 0;
  free (deque);
}

int
main (int argc, char **argv)
{
  const char *mode = argv[argc - 1];
  char *pool = hide (memset (malloc (2045), 'a', 2045));
  ASAN_POISON_MEMORY_REGION (pool, 2045);
  ASAN_UNPOISON_MEMORY_REGION (pool + 16, 13);
  assert (((volatile char *) pool)[28] == 'a');
  assert (__asan_region_is_poisoned (pool + 16, 20) == pool + 29);
  assert (__asan_address_is_poisoned (pool + 2044));

  if (strcmp (mode, "byte") == 0)
    ((volatile char *) pool)[29] = 1;
  if (strcmp (mode, "memset") == 0)
    memset (hide (pool + 16), 0, 1000);
  if (strcmp (mode, "sprintf") == 0)
    sprintf (hide (pool + 16), "%13d", argc);

  /* The heap takes a poisoned block back, contents and all.  */
  pool = hide (realloc (pool, 3000));
  assert (pool[0] == 'a' && pool[2044] == 'a');
  ASAN_POISON_MEMORY_REGION (pool + 8, 2992);
  free (pool);

  /* Allocators also poison what they have only reserved.  */
  size_t size = (size_t) 1 << 36;
  char *reserved = mmap (NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS,
			 -1, 0);
  assert (reserved != MAP_FAILED);
  ASAN_POISON_MEMORY_REGION (reserved, size);
  ASAN_UNPOISON_MEMORY_REGION (reserved, size);

  make_idle_calls ();
  return 0;
}

/* { dg-run "none" } */
/* { dg-run "byte" -report "use-after-poison.*WRITE of size 1 .*29 bytes inside" } */
/* { dg-run "memset" -report "use-after-poison.*WRITE of size 1000 " } */
/* { dg-run "sprintf" -report "use-after-poison.*WRITE of size 14 " } */
