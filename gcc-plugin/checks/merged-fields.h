/* Check the later fields of a comparison that GCC has merged.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_MERGED_FIELDS_H
#define REZZAN_CHECKS_MERGED_FIELDS_H

/* Return true if REF loads several fields of a structure into the SSA name
   NAME, for one comparison.  */
bool merged_fields_p (tree ref, tree name);

/* If the SSA name NAME is only masked, perhaps after a comparison by XOR,
   return the offset of the first byte that the mask keeps, or else -1.  */
int first_masked_byte (tree name);

/* After each such load in FUN, add one of the last byte that the source would
   have read.  */
void load_deciding_bytes (function *fun);

#endif /* REZZAN_CHECKS_MERGED_FIELDS_H */
