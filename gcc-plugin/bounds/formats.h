/* Find the strings among the arguments of `printf' and `scanf'.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BOUNDS_FORMATS_H
#define REZZAN_BOUNDS_FORMATS_H

#include "bounds/library.h"

/* Append to RANGES the strings that CALL reads, or if it SCANS writes, by the
   format in its argument FORMAT.  That must be a literal.  */
void add_format_ranges (gcall *call, unsigned format, bool scans,
			std::vector<call_range> &ranges);

#endif /* REZZAN_BOUNDS_FORMATS_H */
