/* Check the calls of an XDR library, such as libtirpc.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_LIBC_XDR_H
#define ZZAN_ENTRY_LIBC_XDR_H

#include <stdarg.h>

#include "rezzan-abi.h"

/* Check the ARGUMENTS of a call, with USE and SIZE.  A use that is not one
   of XDR's is ignored.  */
void zzan_check_xdr (enum rezzan_use use, size_t size, va_list *arguments);

#endif /* ZZAN_ENTRY_LIBC_XDR_H */
