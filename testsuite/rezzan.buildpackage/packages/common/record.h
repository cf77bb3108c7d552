/* A library that reads records: a length, then that many bytes.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef RECORD_H
#define RECORD_H

#include <stddef.h>

/* Return the sum of the record's bytes in the SIZE bytes of DATA.  */
int record_sum (const unsigned char *data, size_t size);

#endif /* RECORD_H */
