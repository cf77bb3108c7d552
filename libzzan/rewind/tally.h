/* Count how the runs ended, and print that after each for stats=1.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REWIND_TALLY_H
#define ZZAN_REWIND_TALLY_H

#include "rewind/ledger.h"

/* In the server, count so many RUNS that were rewound.  */
void zzan_count_rewound (uint64_t runs);

/* In the server, count a run that CAUSE kept from being rewound, and print the
   tally if that is wanted.  */
void zzan_count_forked (int cause);

/* Print the tally, with REWOUND more runs than the server has counted.  */
void zzan_print_tally (uint64_t rewound);

#endif /* ZZAN_REWIND_TALLY_H */
