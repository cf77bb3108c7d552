/* A poke in C++, which frees its block wrongly if INDEX is 1.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

extern "C" void
poke (int index)
{
  volatile char *volatile block = new char[13];
  block[index] = 1;
  if (index == 1)
    operator delete (const_cast<char *> (block));
  else
    delete[] block;
}
