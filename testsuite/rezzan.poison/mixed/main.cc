/* Take random steps on vectors, in code that announces growth and in code that
   does not, and compare the elements with a model.  The arguments are the seed,
   the number of steps, and whether the annotated side is wholly so.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <cassert>
#include <cstdlib>
#include <cstring>
#include <rezzan.h>
#include "elements.h"

sparse::sparse (unsigned char value) : low (value & 15), high (value >> 4) {}
sparse::sparse (const sparse &other) : low (other.low), high (other.high) {}

sparse &
sparse::operator= (const sparse &other)
{
  low = other.low;
  high = other.high;
  return *this;
}

namespace {

const std::size_t most = 200;

struct model
{
  unsigned char values[2 * most];
  std::size_t size = 0;

  void
  insert (std::size_t place, std::size_t count, unsigned char value)
  {
    std::memmove (values + place + count, values + place, size - place);
    std::memset (values + place, value, count);
    size += count;
  }

  void
  take (const step &s)
  {
    switch (s.what)
      {
      case EMPLACE: case PUSH: insert (size, 1, s.value); break;
      case RESIZE: case APPEND: insert (size, s.count, s.value); break;
      case INSERT: insert (s.place, s.count, s.value); break;
      case POP: size--; break;
      case ERASE: size = s.place; break;
      case CLEAR: size = 0; break;
      case ASSIGN: size = 0; insert (0, s.count, s.value); break;
      default: break;
      }
  }
};

/* Return a step for a vector of SIZE.  Its value is often a byte of poison.  */

step
choose (std::size_t size)
{
  static const unsigned char awkward[] = { 0xf7, 0xf7, 0xe8, 0xf8, 0xf9, 0 };
  operation what = operation (rand () % OPERATIONS);
  if (size >= most || (size == 0 && what == POP))
    what = size ? ERASE : PUSH;
  return { what, rand () % (size + 1), rand () % (rand () % 2 ? 4UL : 40UL),
	   rand () % 2 ? awkward[rand () % sizeof awkward]
		       : (unsigned char) rand () };
}

template<typename T>
void
exercise (int steps, bool wholly)
{
  std::vector<T> v;
  model expected;
  while (steps--)
    {
      std::size_t old_size = v.size (), old_capacity = v.capacity ();
      step s = choose (old_size);
      bool announced = rand () % 2 && annotated (v, s);
      if (!announced)
	silent (v, s);
      expected.take (s);

      assert (v.size () == expected.size);
      if (s.what == RESIZE)
	for (std::size_t i = v.size (); i-- > old_size;)
	  v[i] = s.value;
      for (std::size_t i = 0; i < v.size (); i++)
	assert (v[i] == expected.values[i]);

      /* Each announcement restores the check.  From release 14 on, libstdc++
	 makes none for a push that moves the elements.  */
      if (_GLIBCXX_RELEASE >= 14 && v.capacity () != old_capacity)
	announced = false;
      if (wholly && announced && (s.what == PUSH || s.what == POP))
	assert (rezzan_is_poisoned (v.data () + v.size ()));
    }
}

} // anonymous namespace

int
main (int, char **argv)
{
  srand (atoi (argv[1]));
  exercise<unsigned char> (atoi (argv[2]), atoi (argv[3]));
  exercise<sparse> (atoi (argv[2]), atoi (argv[3]));
  exercise<blank> (atoi (argv[2]), atoi (argv[3]));
}
