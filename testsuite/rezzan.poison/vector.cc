/* One macro makes an access past a vector's size an error.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-levels "-O0 -O2" } */
/* { dg-additional-options "-D_GLIBCXX_SANITIZE_VECTOR -D_GLIBCXX_NO_ASSERTIONS -pthread" } */
/* { dg-plain-sources "vector.aux.cc" } */
/* { dg-run "popped" -report {container-overflow.*READ of size 1 .*12 bytes inside of 14-byte} } */
/* { dg-run "last" -report {container-overflow.*READ of size 4 .*12 bytes inside of 16-byte} } */
/* { dg-run "cleared" -report {container-overflow.*WRITE of size 4 } } */
/* { dg-run "moved" -report {container-overflow.*READ of size 4 } } */
/* { dg-run "thread" -report {container-overflow.*WRITE of size 4 .*thread T1} } */
/* { dg-run "under-plain" -report {container-overflow.*WRITE of size 4 } } */
/* { dg-run "regrown" -report {container-overflow.*READ of size 1 .*4 bytes inside of} } */
/* { dg-run "copy 1001 1000" -report {container-overflow.*READ of size 1001 } } */
/* { dg-run "copy 1007 1000" -report {container-overflow.*READ of size 1001 } } */
/* { dg-run "copy 1008 1005" -report {container-overflow.*READ of size 1006 } } */
/* { dg-run "copy 9000000 1005" -report {container-overflow.*READ of size 1006 } } */
/* { dg-run "print 100 3" -report {container-overflow.*WRITE of size 4 } } */
/* { dg-run "empty" -report {bad parameters to __sanitizer_annotate} } */
/* { dg-run "old-larger" -report {container-overflow.*READ of size 1 .*13 bytes inside of} } */
/* { dg-run "old-smaller" } */
/* { dg-run "any-byte" } */
/* { dg-run "shared" } */

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <vector>
#include "test.h"

/* These are unchecked.  */
void call (void (*function) ());
void push (std::vector<char> &bytes, char byte);
void push_unwritten (std::vector<char> &bytes, size_t count);

static std::vector<int> global;

__attribute__ ((noipa)) static void
write_past (std::vector<int> &numbers)
{
  numbers[numbers.size ()] = 1;
}

template<typename T>
__attribute__ ((noipa)) static T
read_past (const std::vector<T> &elements)
{
  return elements[elements.size ()];
}

static void
overflow_local ()
{
  std::vector<int> numbers;
  numbers.reserve (8);
  write_past (numbers);
}

/* Unchecked code pushes each byte at each place, and so some that equal the
   poison which they replace.  */

static void
push_any_byte ()
{
  for (size_t size : { 0, 1, 3, 7, 8, 9, 12 })
    for (int byte = 0; byte < 256; byte++)
      {
	std::vector<char> local, *bytes = size == 9 ? new std::vector<char> : &local;
	bytes->resize (13);
	bytes->resize (size);
	push (*bytes, byte);
	assert (bytes->back () == (char) byte);
	std::vector<char> copy = *bytes;
	assert (copy.back () == (char) byte);
      }
}

/* Call USE while the stack holds an old copy of BYTES, as `swap' leaves one.  */

template<typename Use>
static void
with_old_copy (std::vector<char> &bytes, Use use)
{
  char *unused[8];
  std::memcpy (hide (unused + 2), hide (&bytes), sizeof bytes);
  use ();
  hide (unused);
}

/* One thread may use an element while another pushes the next.  */

static void
share ()
{
  std::vector<char> bytes (1);
  bytes.reserve (16);
  volatile char *first = bytes.data ();
  std::atomic<bool> done (false);
  std::thread user ([&] {
    for (int i = 0; i < 1000000; i++)
      {
	*first = i;
	assert (*first == (char) i);
      }
    done = true;
  });
  while (!done)
    {
      bytes.resize (12);
      bytes.resize (1);
    }
  user.join ();
}

int
main (int, char **argv)
{
  auto mode = [argv] (const char *name) { return !strcmp (argv[1], name); };
  std::vector<char> bytes (14);
  global.resize (4);
  global.pop_back ();

  if (mode ("popped"))
    {
      bytes.pop_back ();
      bytes.pop_back ();
      return read_past (bytes);
    }
  else if (mode ("last"))
    return read_past (global);
  else if (mode ("cleared"))
    {
      global.clear ();
      write_past (global);
    }
  else if (mode ("moved"))
    {
      std::vector<int> numbers;
      numbers = std::vector<int> (5);
      numbers.pop_back ();
      return read_past (numbers);
    }
  else if (mode ("thread"))
    std::thread (write_past, std::ref (global)).join ();
  else if (mode ("under-plain"))
    call (overflow_local);
  else if (mode ("regrown"))
    {
      bytes.resize (2);
      push (bytes, 1);
      bytes.resize (4);
      return read_past (bytes);
    }
  else if (mode ("copy") || mode ("print"))
    {
      static char copy[2000];
      std::vector<char> text (std::atoi (argv[2]));
      text.resize (std::atoi (argv[3]));
      if (mode ("copy"))
	std::memcpy (hide (copy), text.data (), text.size () + 1);
      else
	std::sprintf (text.data (), "%.3s", argv[1]);
    }
  else if (mode ("empty"))
    {
      bytes.clear ();
      static_cast<std::vector<char> *> (hide (&bytes))->pop_back ();
    }
  else if (mode ("old-larger"))
    with_old_copy (bytes, [&] { bytes.pop_back (); hide (&bytes);
				std::exit (read_past (bytes)); });
  else if (mode ("old-smaller"))
    {
      static std::vector<char> text (40);
      text.resize (8);
      with_old_copy (text, [] { push_unwritten (text, 16); text[20] = 1; });
    }
  else if (mode ("any-byte"))
    push_any_byte ();
  else
    share ();
}
