/* Globals that are initialized in each way.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

int compute ();
int get_private ();
char get_element (unsigned index);
int get_local ();

struct made
{
  made () : value (compute ()) {}
  ~made ();

  int value;
  char kept[9];
};

struct only_destroyed
{
  ~only_destroyed ();

  int value;
};

extern int computed, constant, numbers[2];
extern made record;
extern const int *pointer;
extern only_destroyed destroyed, zeroed[2], listed[2];
inline int merged = compute ();
