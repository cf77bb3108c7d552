/* Every operator new and delete works, fails as C++ says, and is matched
   with its partner.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O2 {-O2 -static-libstdc++ -static-libgcc}" } */
/* { dg-additional-options "-std=c++17 -Wno-mismatched-new-delete" } */
/* { dg-run "pairs" } */
/* { dg-run "failures" } */
/* { dg-run "failures" -env "REZZAN_OPTIONS=allocator_may_return_null=0" -report "allocation-size-too-big" } */
/* { dg-run "new-free" -report {alloc-dealloc-mismatch \(operator new vs free\)} } */
/* { dg-run "new-free" -env "ASAN_OPTIONS=alloc_dealloc_mismatch=0" } */
/* { dg-run "new-realloc" -report {alloc-dealloc-mismatch \(operator new vs free\)} } */
/* { dg-run "malloc-delete" -report {alloc-dealloc-mismatch \(malloc vs operator delete\)} } */
/* { dg-run "array-delete" -report {alloc-dealloc-mismatch \(operator new \[\] vs operator delete\)} } */
/* { dg-run "size" -report "new-delete-type-mismatch.*size 24 .*size 16 " } */
/* { dg-run "alignment" -report "new-delete-type-mismatch.*alignment 64.*default alignment" } */

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>
#include "test.h"

static constexpr std::align_val_t wide { 64 };

static void *
aligned (void *block)
{
  assert ((std::uintptr_t) hide (block) % 64 == 0);
  return hide (std::memset (block, 1, 24));
}

static void
pairs ()
{
  using std::nothrow;
  operator delete (hide (operator new (0)));
  operator delete (hide (operator new (24)), 24);
  operator delete (hide (operator new (24, nothrow)), nothrow);
  operator delete (aligned (operator new (24, wide)), wide);
  operator delete (aligned (operator new (24, wide)), 24, wide);
  operator delete (aligned (operator new (24, wide, nothrow)), wide, nothrow);
  operator delete[] (hide (operator new[] (0)));
  operator delete[] (hide (operator new[] (24)), 24);
  operator delete[] (hide (operator new[] (24, nothrow)), nothrow);
  operator delete[] (aligned (operator new[] (24, wide)), wide);
  operator delete[] (aligned (operator new[] (24, wide)), 24, wide);
  operator delete[] (aligned (operator new[] (24, wide, nothrow)), wide,
		     nothrow);
  operator delete (hide (nullptr), 24);
}

static int calls, thrown;

struct refusal
{
  refusal () { thrown++; }
  ~refusal () { thrown--; }
};

static void
failures ()
{
  volatile std::size_t huge = (std::size_t) 1 << 60;
  assert (!hide (operator new (huge, std::nothrow)));

  std::set_new_handler ([] { if (++calls == 2) std::set_new_handler (0); });
  try
    {
      hide (operator new[] (huge, wide));
    }
  catch (const std::exception &error)
    {
      calls += !std::strcmp (error.what (), "std::bad_alloc");
    }
  assert (calls == 3);

  std::set_new_handler ([] { calls++; throw refusal (); });
  assert (!hide (operator new[] (huge, std::nothrow)));
  assert (calls == 4 && !thrown && !std::uncaught_exceptions ());
}

int
main (int, char **argv)
{
  auto asked = [argv] (const char *name) {
    return !std::strcmp (argv[1], name);
  };
  if (asked ("pairs"))
    pairs ();
  else if (asked ("failures"))
    failures ();
  else if (asked ("new-free"))
    std::free (hide (new int));
  else if (asked ("new-realloc"))
    hide (std::realloc (hide (new int), 8));
  else if (asked ("malloc-delete"))
    delete (int *) hide (std::malloc (sizeof (int)));
  else if (asked ("array-delete"))
    delete (int *) hide (new int[1]);
  else if (asked ("size"))
    operator delete (hide (operator new (24)), 16);
  else
    operator delete (hide (operator new (24, wide)));
}
