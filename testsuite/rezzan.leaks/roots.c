/* What keeps a block, and what does not, in a process with one thread.  */
/* { dg-levels "-O0 -O2 {-O2 -fplugin-arg-rezzan-layout=wide}" } */
/* { dg-additional-options "-fsanitize=leak" } */
/* { dg-shared-library libholder.so holder.aux.c plain "-fno-sanitize=all" } */
/* { dg-set-target-env-var REZZAN_OPTIONS "symbolize=0" } */
/* { dg-run "" } */
/* { dg-run "unaligned" -env "LSAN_OPTIONS=use_unaligned=1" } */
/* { dg-run "spurned" -env "LSAN_OPTIONS=use_poisoned=0:use_root_regions=0:use_stacks=0" } */

#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <rezzan.h>
#include <sanitizer/common_interface_defs.h>
#include <sys/mman.h>
#include <time.h>
#include <ucontext.h>
#include "leaks.aux.h"

#define PAGE 4096

static void *global;
static __thread void *thread_local_pointer;
static char pages[3 * PAGE] __attribute__ ((aligned (PAGE)));

static char *
map (size_t size, int protection)
{
  char *start = mmap (NULL, size, protection,
		      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  assert (start != MAP_FAILED);
  return start;
}

APART static void
variables (size_t count)
{
  void *local = NULL, *varying[count];
  ASSERT_ROOT (&global);
  ASSERT_ROOT (&thread_local_pointer);
  ASSERT_ROOT (&local);
  ASSERT_ROOT (&varying[count - 1]);

  void *(*place) (int) = dlsym (dlopen ("./libholder.so", RTLD_NOW), "place");
  for (int which = 0; which < 3; which++)
    ASSERT_ROOT (place (which));
}

/* Any byte of a block keeps it, but not the one before or after.  */

APART static void
bounds (size_t size)
{
  uintptr_t block = make (size);
  const size_t offsets[] = { 0, size / 2, size - 1, size, -1 };
  for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++)
    {
      store (&global, block, offsets[i]);
      assert (LEAKY_P () == (offsets[i] >= size && offsets[i] != 0));
    }
  release (block);
}

/* glibc keeps the values of later keys in blocks of their own.  */

APART static void
keys (void)
{
  for (int i = 0; i < 40; i++)
    {
      pthread_key_t key;
      assert (pthread_key_create (&key, NULL) == 0);
      pthread_setspecific (key, malloc (8));
    }
}

APART static void
libc_blocks (char **argv)
{
  argv[0] = strdup (argv[0]);
  putenv (strdup ("PATH=/nowhere"));
  assert (!LEAKY_P ());
  setenv ("TZ", "UTC0", 1);
  tzset ();
  setlocale (LC_ALL, "C.UTF-8");
  fputs ("left open", fopen ("/dev/null", "w"));
  assert (!dlopen ("libabsent.so", RTLD_NOW) && dlerror ());
  assert (strerror (12345) && strsignal (123));
}

APART static void
regions (void)
{
  char *small = map (3 * PAGE, PROT_READ | PROT_WRITE);
  munmap (small + PAGE, PAGE);
  __lsan_register_root_region (small, 3 * PAGE);
  __lsan_register_root_region (small, 3 * PAGE);
  __lsan_unregister_root_region (small, 3 * PAGE);
  ASSERT_ROOT (small + 3 * PAGE - 8);

  const size_t vast = (size_t) 1 << 38;
  char *reserved = map (vast, PROT_NONE);
  mprotect (reserved + vast / 2, PAGE, PROT_READ | PROT_WRITE);
  __lsan_register_root_region (reserved, vast);
  ASSERT_ROOT (reserved + vast / 2);

  uintptr_t block = make (8);
  store (small, block, 0);
  __lsan_unregister_root_region (small, 3 * PAGE);
  assert (LEAKY_P ());
  release (block);
}

/* Guard pages in a variable and in a block are passed over.  */

APART static void
guard_pages (void)
{
  static char *stack;
  stack = aligned_alloc (PAGE, 3 * PAGE);
  assert (mprotect (stack + PAGE, PAGE, PROT_NONE) == 0);
  assert (mprotect (pages + PAGE, PAGE, PROT_NONE) == 0);
  ASSERT_ROOT (stack + 2 * PAGE);
  ASSERT_ROOT (pages + 2 * PAGE);
}

/* A vast block is scanned, but its untouched pages stay so.  */

APART static void
sparse_block (void)
{
  const size_t size = 256 << 20;
  static char *block;
  block = aligned_alloc (PAGE, size);
  ASSERT_ROOT (block);
  ASSERT_ROOT (block + size / 2);
  ASSERT_ROOT (block + size - 8);
  unsigned char resident = 1;
  assert (mincore (block + size / 4, PAGE, &resident) == 0 && !resident);
  free (block);
}

/* Return true if a pointer that the program has poisoned keeps its block.  */

APART static bool
poison_keeps_p (void)
{
  uintptr_t block = make (8);
  store (pages, block, 0);
  rezzan_poison (pages, 64);
  bool kept = !LEAKY_P ();
  rezzan_unpoison (pages, 64);
  release (block);
  return kept;
}

APART static void
exemptions (void)
{
  __lsan_disable ();
  __lsan_disable ();
  __lsan_enable ();
  uintptr_t disabled = make (16);
  __lsan_enable ();
  uintptr_t ignored = make (5000);
  __lsan_ignore_object ((char *) reveal (ignored) + 100);
  __lsan_ignore_object (&global);
  ASSERT_ROOT (reveal (disabled));
  ASSERT_ROOT (reveal (ignored));

  /* A freed block keeps nothing, though it was exempt and is pointed to.  */
  uintptr_t child = make (8);
  store (reveal (ignored), child, 0);
  store (&global, ignored, 0);
  release (ignored);
  assert (LEAKY_P ());
  release (child);
}

static ucontext_t outer, inner;
static void *volatile *outer_local;

static void
coroutine (void)
{
  void *local = NULL;
  uintptr_t block = make (8);
  store (outer_local, block, 0);
  ASSERT_ROOT (&local);
  release (block);
}

APART static void
run_on (char *stack, size_t size)
{
  void *volatile local;
  outer_local = &local;
  getcontext (&inner);
  inner.uc_stack = (stack_t) { .ss_sp = stack, .ss_size = size };
  inner.uc_link = &outer;
  makecontext (&inner, coroutine, 0);
  swapcontext (&outer, &inner);
  outer_local = NULL;
}

static void
yield (void)
{
  void *volatile local = NULL;
  outer_local = &local;
  swapcontext (&inner, &outer);
}

/* The mapped stack of a coroutine that is not running is a root until it is
   unmapped.  So is that of a fiber.  */

APART static void
suspended (size_t size)
{
  char *stack = map (size, PROT_READ | PROT_WRITE);
  mprotect (stack, PAGE, PROT_NONE);
  getcontext (&inner);
  inner.uc_stack = (stack_t) { .ss_sp = stack, .ss_size = size };
  makecontext (&inner, yield, 0);
  swapcontext (&outer, &inner);
  ASSERT_ROOT ((void *) outer_local);
  ASSERT_ROOT (stack + PAGE);

  munmap (stack, size);
  assert (mmap (stack, size, PROT_READ | PROT_WRITE,
		MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == stack);
  uintptr_t block = make (8);
  store (stack + size - 8, block, 0);
  assert (LEAKY_P ());
  void *saved;
  __sanitizer_start_switch_fiber (&saved, stack, size - PAGE);
  assert (LEAKY_P ());
  __sanitizer_start_switch_fiber (&saved, stack, size);
  assert (!LEAKY_P ());
  release (block);

  /* Both ends of this stack are known, but its middle is new.  */
  char *middle = stack + size / 2;
  munmap (middle, PAGE);
  assert (mmap (middle, PAGE, PROT_READ | PROT_WRITE,
		MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == middle);
  __sanitizer_start_switch_fiber (&saved, stack, size);
  ASSERT_ROOT (middle);
  munmap (stack, size);
}

int
main (int argc, char **argv)
{
  if (argc > 1 && *argv[1] == 'u')
    {
      ASSERT_ROOT (pages + 3);
      ASSERT_ROOT (pages + PAGE - 3);
      return 0;
    }
  if (argc > 1)
    {
      assert (!poison_keeps_p ());
      void *local;
      char *region = map (PAGE, PROT_READ | PROT_WRITE);
      uintptr_t block = make (8);
      __lsan_register_root_region (region, PAGE);
      store (region, block, 0);
      store (&local, block, 0);
      assert (LEAKY_P ());
      release (block);
      return 0;
    }

  variables (argc + 2);
  static const size_t sizes[] = { 0, 1, 40, 48, 4096, 70000, 3 << 20 };
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
    bounds (sizes[i]);
  keys ();
  libc_blocks (argv);
  assert (!LEAKY_P ());
  regions ();
  guard_pages ();
  sparse_block ();
  assert (poison_keeps_p ());
  exemptions ();

  suspended (8 * PAGE);
  suspended (1000 * PAGE);

  char nested[1 << 17];
  run_on (map (sizeof nested, PROT_READ | PROT_WRITE), sizeof nested);
  run_on (malloc (sizeof nested), sizeof nested);
  free (inner.uc_stack.ss_sp);
  run_on (nested, sizeof nested);
}
