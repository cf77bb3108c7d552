/* Match stacks against suppressions.  Only the thread that has the turn may.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_SUPPRESS_H
#define ZZAN_REPORT_SUPPRESS_H

#include "process/suppressions.h"

/* Return the first suppression of KIND that matches one of the COUNT frames in
   PCS, which were seen in EPOCH; or null.  One for a leak may name the frame's
   module, function or file.  */
struct zzan_suppression *zzan_match_stack (enum zzan_suppression_kind kind,
					   const uintptr_t *pcs, size_t count,
					   unsigned epoch);

#endif /* ZZAN_REPORT_SUPPRESS_H */
