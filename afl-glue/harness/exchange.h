/* How afl-fuzz reaches a harness's custom mutator.

   A library in afl-fuzz starts the harness once more, to do nothing but
   mutate.  The two share a struct exchange, and hand it over by sending one
   byte through a socket.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_EXCHANGE_H
#define REZZAN_EXCHANGE_H

#include "aflpp.h"

/* The harness is to serve mutations if this variable is set.  */
#define MUTATOR_VARIABLE "__REZZAN_MUTATOR"

/* The descriptors that it then has, out of the way of its own.  */
enum { EXCHANGE_MEMORY = 196, EXCHANGE_SOCKET };

struct exchange
{
  uint32_t seed;
  uint32_t max_size;		/* The limit on the result.  */
  uint32_t size;		/* Of DATA, which the result replaces.  */
  uint32_t other_size;		/* 0 if there is nothing to cross with.  */
  uint8_t data[AFLPP_MAX_INPUT];
  uint8_t other[AFLPP_MAX_INPUT];
};

#endif /* REZZAN_EXCHANGE_H */
