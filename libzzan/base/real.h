/* The definitions that the runtime's interposers hide.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_BASE_REAL_H
#define ZZAN_BASE_REAL_H

#include "base/compiler.h"

struct zzan_real
{
  void *function;
  const char *name;
};

/* Look REAL up, store its function and return that, or null if no library
   has it.  This keeps errno.  */
void *zzan_resolve (struct zzan_real *real);

/* Look up every REAL in the runtime, so that no fork child or signal
   handler has to.  */
void zzan_real_start (void);

/* Define VARIABLE as the record for the function named STRING.  The build
   reads the section of names, to make a static link's table of them.  */
#define REAL_RECORD(variable, string)					\
  static const char variable##name[]					\
    __attribute__ ((section ("zzan_real_names"), aligned (1))) = string; \
  static struct zzan_real variable					\
    __attribute__ ((section ("zzan_reals"), aligned (16)))		\
    = { NULL, variable##name }

/* The next definition of the function named STRING, as a pointer of TYPE.  */
#define REAL_AS(type, string)						\
  ({									\
    REAL_RECORD (real_, string);					\
    (type) (LIKELY (real_.function)					\
	    ? real_.function : zzan_resolve (&real_));			\
  })

/* The next definition of the function NAME.  */
#define REAL(name) REAL_AS (__typeof__ (&name), #name)

/* These copy, fill and compare with no check.  Unlike REAL they never
   enter the dynamic linker, so they serve inside dlsym, and in an ifunc
   resolver that runs before the runtime is relocated.  */

extern struct zzan_memory_routines
{
  void *(*move) (void *, const void *, size_t);
  void *(*set) (void *, int, size_t);
  int (*compare) (const void *, const void *, size_t);
} zzan_memory ZZAN_HIDDEN;

void *zzan_early_memmove (void *to, const void *from, size_t size);
void *zzan_early_memset (void *to, int byte, size_t size);
int zzan_early_memcmp (const void *a, const void *b, size_t size);

static inline void *
zzan_memmove (void *to, const void *from, size_t size)
{
  if (UNLIKELY (!zzan_memory.move))
    return zzan_early_memmove (to, from, size);
  return zzan_memory.move (to, from, size);
}

static inline void *
zzan_memset (void *to, int byte, size_t size)
{
  if (UNLIKELY (!zzan_memory.set))
    return zzan_early_memset (to, byte, size);
  return zzan_memory.set (to, byte, size);
}

static inline int
zzan_memcmp (const void *a, const void *b, size_t size)
{
  if (UNLIKELY (!zzan_memory.compare))
    return zzan_early_memcmp (a, b, size);
  return zzan_memory.compare (a, b, size);
}

/* Return true if the SIZE bytes at START, at least one, are all zero.  */

static inline bool
zzan_zeros_p (const char *start, size_t size)
{
  return !*start && !zzan_memcmp (start, start + 1, size - 1);
}

#endif /* ZZAN_BASE_REAL_H */
