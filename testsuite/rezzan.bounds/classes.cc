/* Members of classes, std::array, and references.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-rezzan-bounds=1 -w -D_GLIBCXX_NO_ASSERTIONS" } */
/* { dg-levels "-O0 -O2 {-O2 -flto}" } */

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>
#include "expect.aux.h"

struct counter
{
  int value = 0;
  void add () { value++; }
};

struct base
{
  char tag[4];
};

struct word
{
  int id;
  char text[4];
};

template<typename T, int N>
struct fixed
{
  T items[N];
  T &operator[] (long i) { return items[i]; }
};

struct lexer : base
{
  int first = 0;
  std::array<int, 4> modes {};
  std::array<std::array<char, 4>, 2> grid {};
  std::array<counter, 2> totals {};
  std::array<word, 2> words {};
  fixed<int, 4> depths {};
  counter counters[2];
  int stack[4] = {};
  std::array<long, 4> last {};

  int &at (long i) { return stack[i]; }
};

__attribute__ ((noipa)) static void
may_throw (long n)
{
  if (n > 100)
    throw std::range_error ("too many");
}

int
main ()
{
  lexer *l = new lexer;
  LIMIT ("modes", 3, 4, l->modes[n] = 1);
  LIMIT ("modes", 0, -1, sink = static_cast<const lexer *> (l)->modes[n]);
  LIMIT ("modes", 3, 4, l->modes.data ()[n] = 1);
  LIMIT ("modes", 4, 5, auto i = l->modes.begin (); while (n--) *i++ = 1);
  LIMIT ("modes", -1, 0, sink = l->modes.end ()[n]);
  LIMIT ("modes", 16, 17, memset (l->modes.data (), 0, n));
  LIMIT ("modes", 3, 4, auto &modes = l->modes; modes[n] = 1);
  LIMIT ("modes", 4, 5, int from[8] = {}; std::copy (from, from + n, l->modes.begin ()));
  LIMIT ("stack", 4, 5, std::fill_n (l->stack, n, 0));
  LIMIT ("grid", 1, 2, l->grid[n][0] = 1);
  LIMIT ("totals", 1, 2, l->totals[n].value = 1);
  LIMIT ("counters", 1, 2, l->counters[n].add ());
  LIMIT ("tag", 3, 4, l->tag[n] = 0);
  LIMIT ("text", 3, 4, l->words[0].text[n] = 0);
  LIMIT ("stack", 3, 4, sink = l->at (n));
  LIMIT ("stack", 4, 5, hide (&l->at (n)));
  LIMIT ("items", 3, 4, l->depths[n] = 1);
  LIMIT ("stack", 3, 4, sink = std::max (l->stack[n], 1));
  LIMIT ("stack", 3, 4, std::swap (l->stack[0], l->stack[n]));
  LIMIT ("stack", 3, 4, std::begin (l->stack)[n] = 1);
  LIMIT ("modes", -1, 0, sink = std::end (l->modes)[n]);
  LIMIT ("stack", 4, 5, std::fill (l->stack, l->stack + n, 0));
  LIMIT ("modes", 4, 5, int to[8]; std::copy (&l->modes[0], l->modes.begin () + n, to));
  LIMIT ("stack", 4, 5, int *p = l->stack;
	 try { for (;; p++) may_throw (n-- ? 0 : 200), *p = 1; }
	 catch (std::range_error &) { sink = p[-1]; });
  REPORTS ("WRITE of size 4 ", "member 'modes' of type 'std::array<int, 4>' in 'lexer'",
	   l->modes[input (4)] = 1);

  PASSES (hide (&l->modes[input (4)]); hide (&l->at (input (4))));
  PASSES (hide (std::addressof (l->stack[input (4)])); hide (&l->depths[input (4)]));
  PASSES (std::fill (l->stack, (int *) l->last.data () + 2, 0));
  PASSES (for (int &mode : l->modes) mode = 1; l->modes.fill (2); l->modes.back () = 3);
  PASSES (lexer copy = *l; std::swap (copy.modes, l->modes));
  delete l;

  std::vector<int> a (64), b (64);
  long far = input ((std::intptr_t) &b[32] - (std::intptr_t) &a[0]) / 4;
  PASSES (hide (&a[input (64)]); a[input (63)] = 1);
  PASSES (std::fill (a.begin (), a.end (), 1); std::begin (a)[input (63)] = 1);
  REPORTS ("heap-buffer-overflow", "256-byte region", a[far] = 1);

  std::array<int, 64> c {}, d {};
  far = input ((std::intptr_t) &d[32] - (std::intptr_t) &c[0]) / 4;
  REPORTS ("stack-buffer-overflow", "variable 'c' defined", c[far] = 1);
  return failures;
}
