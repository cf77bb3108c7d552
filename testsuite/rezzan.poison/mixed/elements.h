/* The elements of the vectors that mixed.sh tries, and the steps on them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <vector>

/* Checked code makes this, and it has holes in which poison can stay.  */

struct sparse
{
  sparse (unsigned char value = 0);
  sparse (const sparse &other);
  sparse &operator= (const sparse &other);
  operator unsigned char () const { return high << 4 | low; }

  char before[9];
  unsigned char low : 4, high : 4;
  char after[11];
};

/* A new one of these is not written at all.  */

struct blank
{
  blank () {}
  blank (unsigned char value) : number (value) {}
  operator unsigned char () const { return number; }

  unsigned number;
};

enum operation
{
  EMPLACE, POP, RESERVE, COPY,
  PUSH, RESIZE, INSERT, APPEND, ERASE, CLEAR, ASSIGN, SHRINK,
  OPERATIONS
};

struct step
{
  operation what;
  std::size_t place, count;
  unsigned char value;
};

/* Take STEP on ELEMENTS and return true, unless it is not compiled in.  */
template<typename T> bool annotated (std::vector<T> &elements, const step &step);
template<typename T> bool silent (std::vector<T> &elements, const step &step);
