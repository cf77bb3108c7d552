/* A library with a bug, which suppressions.py builds without the plugin.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <string.h>

void
vendor_shift (char *text, size_t size)
{
  memcpy (text, text + 1, size);
}
