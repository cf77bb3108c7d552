/* Verdicts on the spare capacity of containers.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_VERDICT_CONTAINER_H
#define ZZAN_VERDICT_CONTAINER_H

#include "base/fault.h"
#include "verdict/hit.h"

/* If HIT is in a container's poison, and that is as it was written, describe
   the error in *FAULT and return true.  */
bool zzan_judge_container (const struct zzan_hit *hit,
			   struct zzan_fault *fault);

#endif /* ZZAN_VERDICT_CONTAINER_H */
