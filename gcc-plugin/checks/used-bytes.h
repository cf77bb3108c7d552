/* Find which bytes of a value the program goes on to use.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_USED_BYTES_H
#define REZZAN_CHECKS_USED_BYTES_H

/* A set of the bytes in a value, by their offsets in memory.  */
typedef uint64_t byte_set;
const unsigned byte_set_size = 64;

/* Return the set of the COUNT bytes from FIRST on.  */

inline byte_set
byte_run (unsigned first, unsigned count)
{
  byte_set run = count < byte_set_size ? ((byte_set) 1 << count) - 1 : -1;
  return first < byte_set_size ? run << first : 0;
}

/* Return the bytes of the SSA name NAME on which a store, a call, a branch or
   the function's result may depend.  Unless THROUGH_SCALARS, any operation
   that makes one scalar of another counts as using all of it.

   GCC may reuse a load's spare bytes for a later load that the program makes
   only on some paths.  So if the post-dominators show that NAME has uses on
   every path, only those count.  */
byte_set used_bytes (tree name, bool through_scalars);

#endif /* REZZAN_CHECKS_USED_BYTES_H */
