/* Report the use of an uninitialized value.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_UNINIT_H
#define ZZAN_REPORT_UNINIT_H

#include "twins/twins.h"

void zzan_report_unset_use (const struct zzan_unset_use *finding);

#endif /* ZZAN_REPORT_UNINIT_H */
