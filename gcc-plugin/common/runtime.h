/* The functions that the plugin makes compiled code call.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_RUNTIME_H
#define REZZAN_RUNTIME_H

#include "rezzan-abi.h"

enum runtime_function
{
  /* These are in rezzan-abi.h.  */
  RUNTIME_CHECK,
  RUNTIME_CHECK_CALL,
  RUNTIME_SCAN_LOOP,
  RUNTIME_OVERLAP,
  RUNTIME_LEAVE_SCOPE,
  RUNTIME_ENTER_SCOPE,
  RUNTIME_GUARD_ALLOCA,
  RUNTIME_RELEASE_STACK,
  RUNTIME_LANDED,
  RUNTIME_ENTER_FRAME,
  RUNTIME_LEAVE_FRAME,
  RUNTIME_ANNOTATE_VECTOR,
  RUNTIME_BEGIN_INITIALIZER,
  RUNTIME_END_INITIALIZER,
  RUNTIME_USE,
  RUNTIME_FILL,
  RUNTIME_UNSET,
  RUNTIME_SETTLE,
  RUNTIME_SETTLE_BYTES,
  RUNTIME_INFECT,
  RUNTIME_EXCUSE_CALLS,
  RUNTIME_CHECK_MEMBER,
  RUNTIME_CHECK_JUMP,
  RUNTIME_FIND_EXTENT,
  RUNTIME_REACH,
  RUNTIME_CHECK_PAIR,
  /* These exist only between our passes; see scope.h.  */
  RUNTIME_SCOPE_BEGINS,
  RUNTIME_SCOPE_ENDS,
  RUNTIME_COUNT
};

/* Tell the garbage collector of the declarations, for PLUGIN.  */
void register_runtime (const char *plugin);

/* Return the declaration of FUNCTION.  */
tree runtime_decl (runtime_function function);

/* Return true if STMT calls FUNCTION.  */
bool runtime_call_p (const gimple *stmt, runtime_function function);

/* Return a declaration of the library function behind the built-in CODE,
   which GCC will not expand inline.  */
tree library_decl (built_in_function code);

#endif /* REZZAN_RUNTIME_H */
