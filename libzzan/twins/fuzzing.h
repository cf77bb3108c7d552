/* Twins under a fuzzer's fork server.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_FUZZING_H
#define ZZAN_TWINS_FUZZING_H

/* A recorder's epoch is ending.  Have a twin replay its run, and report what
   that finds.  */
void zzan_verify_run (void);

#endif /* ZZAN_TWINS_FUZZING_H */
