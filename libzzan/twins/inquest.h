/* Decide whether a difference between twins comes from an unset value, and from
   which.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_TWINS_INQUEST_H
#define ZZAN_TWINS_INQUEST_H

#include "twins/board.h"

/* In the real process, look into the board's case, which the twin of DESK has
   raised, and return true if it is reported.  Either way the epoch ends.  The
   fills from number LIKELY on are tried first, which saves replaying the rest.  */
bool zzan_hold_inquest (struct zzan_desk *desk, uint64_t likely);

/* A twin in an inquest uses VALUE.  Unless that ends it, return how many uses
   from this one on are of no interest; at least 1.  */
uint64_t zzan_testify (uint64_t value);

/* A detective has come to the fill that it was to stop at, of SIZE bytes from
   SOURCE, with NAME.  This returns only in its children.  */
void zzan_investigate (enum zzan_supply source, size_t size, const char *name);

#endif /* ZZAN_TWINS_INQUEST_H */
