/* Report a container that announces an impossible size.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_REPORT_CONTAINER_H
#define ZZAN_REPORT_CONTAINER_H

#include "base/compiler.h"

/* The arguments of __sanitizer_annotate_contiguous_container.  */

struct zzan_annotation
{
  uintptr_t start, end, old_middle, new_middle;
};

/* One of the middles in CALL lies outside the container.  */
void zzan_report_bad_annotation (const struct zzan_annotation *call);

#endif /* ZZAN_REPORT_CONTAINER_H */
