/* A library for a C program to load.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* Throw VALUE, and return what is caught.  */

extern "C" int
round_trip (int value)
{
  try
    {
      throw value;
    }
  catch (int caught)
    {
      return caught;
    }
}
