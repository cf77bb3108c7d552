/* Find glibc's descriptors of threads, as a debugger does.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_LEAKS_DESCRIPTORS_H
#define ZZAN_LEAKS_DESCRIPTORS_H

#include "base/compiler.h"

/* Return the size of a descriptor, which starts at its thread's pointer.  */
size_t zzan_descriptor_size (void);

/* Call VISIT with DATA for the descriptor of each thread that runs, or that has
   ended and can still be joined.  Other threads must be suspended.  A program
   that gave a thread its stack may have unmapped part of one.  */
void zzan_visit_descriptors (void (*visit) (struct zzan_range, void *),
			     void *data);

#endif /* ZZAN_LEAKS_DESCRIPTORS_H */
