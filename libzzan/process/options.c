/* The values of the run-time options.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/options.h"

struct zzan_options zzan_options = ZZAN_DEFAULT_OPTIONS;
bool zzan_word_precision;
