/* Two copies of the runtime in one process.

   An executable holds its own, and a checked library needs the one in libzzan.so.
   Usually the dynamic linker binds every name to the first, and the second never
   starts.  But a library that is opened with RTLD_DEEPBIND is bound to the second.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_COPIES_H
#define ZZAN_ENTRY_COPIES_H

#include "base/compiler.h"

/* Return true if this copy's own uses of its names lead to another copy.  */
bool zzan_second_copy_p (void);

/* True if this copy has started although the executable has another.  Each then has its
   own modules and heap.  */
extern bool zzan_beside_executable ZZAN_HIDDEN;

/* Set that, as this copy starts.  */
void zzan_meet_executable (void);

/* The rest are for when it is set.  Return the executable's function NAME, or null.  */
void *zzan_executables_function (const char *name);
#define ZZAN_EXECUTABLES(name) ((__typeof__ (&name)) zzan_executables_function (#name))

/* Return true if BLOCK is live in the executable's heap.  */
bool zzan_executable_owns_p (const void *block);

/* Free such a BLOCK, for the other copy.  Any function may have allocated it, as the two
   sides may not have the same operator new.  */
ZZAN_EXPORT void __rezzan_take_back (void *block);

#endif /* ZZAN_ENTRY_COPIES_H */
