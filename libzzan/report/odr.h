/* Report a global that has two definitions.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_ODR_H
#define ZZAN_REPORT_ODR_H

#include "globals/odr.h"

/* A and B both define the global at ADDRESS.  Report that, unless a
   suppression matches its name.  */
void zzan_report_odr_violation (uintptr_t address,
				const struct zzan_definition *a,
				const struct zzan_definition *b);

#endif /* ZZAN_REPORT_ODR_H */
