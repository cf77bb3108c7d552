/* Push to vectors, in the way that the first argument names, as many times as
   the second says.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

/* Keep the optimizers from leaving out the work on a vector.  */

__attribute__ ((noipa)) void
use (const void *)
{
}

/* Push COUNT times, to fresh vectors that grow to LENGTH.  */

template<typename T, long length>
void
grow (long count)
{
  for (; count > 0; count -= length)
    {
      std::vector<T> v;
      for (long i = 0; i < length; i++)
	v.push_back (i);
      use (v.data ());
    }
}

/* Push COUNT times, to one vector that is cleared again and again.  */

template<typename T>
void
refill (long count)
{
  const long length = 10000;
  std::vector<T> v;
  for (; count > 0; count -= length)
    {
      v.clear ();
      for (long i = 0; i < length; i++)
	v.push_back (i);
      use (v.data ());
    }
}

/* Push COUNT times to a stack, and pop as often, in no regular order.  */

template<typename T>
void
push_and_pop (long count)
{
  std::vector<T> v;
  for (unsigned long state = 1; count > 0;)
    {
      state = state * 6364136223846793005 + 1442695040888963407;
      if (v.empty () || (state >> 63 && v.size () < 1000))
	v.push_back (count--);
      else
	v.pop_back ();
    }
  use (v.data ());
}

const struct
{
  const char *name;
  void (*run) (long);
} workloads[] = {
  { "refill-char", refill<char> }, { "refill-int", refill<int> },
  { "refill-long", refill<long> }, { "grow-char", grow<char, 1000000> },
  { "grow-int", grow<int, 1000000> }, { "short-int", grow<int, 20> },
  { "stack-char", push_and_pop<char> }, { "stack-int", push_and_pop<int> }
};

} // anonymous namespace

int
main (int argc, char **argv)
{
  for (const auto &workload : workloads)
    if (argc == 3 && std::strcmp (argv[1], workload.name) == 0)
      {
	workload.run (std::atol (argv[2]));
	return 0;
      }
  return 2;
}
