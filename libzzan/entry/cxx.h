/* What operator new needs of the C++ library.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_CXX_H
#define ZZAN_ENTRY_CXX_H

#include "base/compiler.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Call the new handler and return true, if there is one.  */
bool zzan_call_new_handler (void);

/* Throw std::bad_alloc.  This returns if the process has no C++ library.  */
void zzan_throw_bad_alloc (void);

/* Return what ALLOCATE, an operator new, does for SIZE and ALIGN, or null if
   it throws.  ALIGN is 0 if the operator has no such parameter.  NOTHROW is
   the symbol of its form that does not throw.  */
void *zzan_call_catching (void *(*allocate) (size_t, size_t), size_t size,
			  size_t align, const char *nothrow);

#ifdef __cplusplus
}
#endif

#endif /* ZZAN_ENTRY_CXX_H */
