/* Every operator new and operator delete.

   If the program has replaced none of them, nor malloc, each block
   remembers which made it, and a delete that does not match is reported.
   Otherwise they call one another and malloc as the C++ standard and
   libstdc++ have it, since the program's may rely on that.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <stdlib.h>

#include "entry/allocator.h"
#include "entry/copies.h"
#include "entry/cxx.h"
#include "entry/new.h"

/* A `const std::nothrow_t &'.  */
typedef const void *nothrow;

/* Declare the operator that is MANGLED as NAME, for calls that must reach
   the program's replacement, and as own_NAME.  NAME_symbol is MANGLED.  */
#define OPERATOR(type, name, mangled, ...)				\
  static type own_##name (__VA_ARGS__);					\
  static const char name##_symbol[] UNUSED = mangled;			\
  type name (__VA_ARGS__) __asm__ (mangled)				\
    ZZAN_INTERPOSE __attribute__ ((alias ("own_" #name)));

#define FOR_EACH_OPERATOR(X)						\
  X (void *, new, "_Znwm", size_t)					\
  X (void *, new_array, "_Znam", size_t)				\
  X (void *, new_nothrow, "_ZnwmRKSt9nothrow_t", size_t, nothrow)	\
  X (void *, new_array_nothrow, "_ZnamRKSt9nothrow_t", size_t, nothrow)	\
  X (void *, new_aligned, "_ZnwmSt11align_val_t", size_t, size_t)	\
  X (void *, new_array_aligned, "_ZnamSt11align_val_t", size_t, size_t)	\
  X (void *, new_aligned_nothrow, "_ZnwmSt11align_val_tRKSt9nothrow_t",	\
     size_t, size_t, nothrow)						\
  X (void *, new_array_aligned_nothrow,					\
     "_ZnamSt11align_val_tRKSt9nothrow_t", size_t, size_t, nothrow)	\
  X (void, delete, "_ZdlPv", void *)					\
  X (void, delete_array, "_ZdaPv", void *)				\
  X (void, delete_sized, "_ZdlPvm", void *, size_t)			\
  X (void, delete_array_sized, "_ZdaPvm", void *, size_t)		\
  X (void, delete_nothrow, "_ZdlPvRKSt9nothrow_t", void *, nothrow)	\
  X (void, delete_array_nothrow, "_ZdaPvRKSt9nothrow_t", void *, nothrow) \
  X (void, delete_aligned, "_ZdlPvSt11align_val_t", void *, size_t)	\
  X (void, delete_array_aligned, "_ZdaPvSt11align_val_t", void *, size_t) \
  X (void, delete_sized_aligned, "_ZdlPvmSt11align_val_t",		\
     void *, size_t, size_t)						\
  X (void, delete_array_sized_aligned, "_ZdaPvmSt11align_val_t",	\
     void *, size_t, size_t)						\
  X (void, delete_aligned_nothrow, "_ZdlPvSt11align_val_tRKSt9nothrow_t", \
     void *, size_t, nothrow)						\
  X (void, delete_array_aligned_nothrow,				\
     "_ZdaPvSt11align_val_tRKSt9nothrow_t", void *, size_t, nothrow)

FOR_EACH_OPERATOR (OPERATOR)

static enum { UNDECIDED, ALL_OURS, SOME_REPLACED } operators;

void
zzan_new_start (void)
{
  /* If this copy's names lead to the executable, they say nothing of the operators that
     its libraries call.  So use its own heap, but expect any mixture.  */
  if (zzan_beside_executable && zzan_second_copy_p ())
    {
      operators = ALL_OURS;
      zzan_options.alloc_dealloc_mismatch = false;
      zzan_options.new_delete_type_mismatch = false;
      return;
    }

#define REPLACED(type, name, ...) || zzan_replaced_p (name, own_##name)
  operators = (zzan_malloc_replaced_p () FOR_EACH_OPERATOR (REPLACED)
	       ? SOME_REPLACED : ALL_OURS);
}

static inline bool
all_ours_p (void)
{
  if (LIKELY (operators == ALL_OURS))
    return true;
  if (operators == UNDECIDED)
    zzan_new_start ();
  return operators == ALL_OURS;
}

/* Return SIZE bytes with ALIGN for FAMILY, or null.  */

static inline void *
attempt (size_t size, size_t align, enum zzan_family family)
{
  if (all_ours_p ())
    return (align & (align - 1) ? NULL
	    : zzan_try_allocate (size, align, family, ZZAN_FILLED,
				 zzan_caller_trace ()));
  if (!align)
    return malloc (size ? size : 1);
  return aligned_alloc (align, max_size (size, align_up (size, align)));
}

/* Likewise after an attempt has failed: call the new handler while there
   is one, and then throw.  */

static void * __attribute__ ((noinline))
persist (size_t size, size_t align, enum zzan_family family)
{
  while (zzan_call_new_handler ())
    {
      void *block = attempt (size, align, family);
      if (block)
	return block;
    }
  zzan_refuse_size (size);
  zzan_throw_bad_alloc ();

  /* Nothing in this program could catch it.  */
  zzan_report_refusal (ZZAN_OUT_OF_MEMORY, size, 0);
  abort ();
}

static inline void *
allocate (size_t size, size_t align, enum zzan_family family)
{
  return attempt (size, align, family) ? : persist (size, align, family);
}

static void *
own_new (size_t size)
{
  return allocate (size, 0, ZZAN_NEW);
}

static void *
own_new_aligned (size_t size, size_t align)
{
  return allocate (size, align, ZZAN_NEW);
}

static void *
own_new_array (size_t size)
{
  return all_ours_p () ? allocate (size, 0, ZZAN_NEW_ARRAY) : new (size);
}

static void *
own_new_array_aligned (size_t size, size_t align)
{
  return (all_ours_p () ? allocate (size, align, ZZAN_NEW_ARRAY)
	  : new_aligned (size, align));
}

/* Return what THROWING does for SIZE and ALIGN, or null if it throws.  It
   is the operator for FAMILY, and the caller's own symbol is SYMBOL.  */

static inline void *
allocate_quietly (void *throwing, size_t size, size_t align,
		  enum zzan_family family, const char *symbol)
{
  void *block = all_ours_p () ? attempt (size, align, family) : NULL;
  return block ? : zzan_call_catching (throwing, size, align, symbol);
}

static void *
own_new_nothrow (size_t size, nothrow tag UNUSED)
{
  return allocate_quietly (new, size, 0, ZZAN_NEW, new_nothrow_symbol);
}

static void *
own_new_array_nothrow (size_t size, nothrow tag UNUSED)
{
  return allocate_quietly (new_array, size, 0, ZZAN_NEW_ARRAY,
			   new_array_nothrow_symbol);
}

static void *
own_new_aligned_nothrow (size_t size, size_t align, nothrow tag UNUSED)
{
  return allocate_quietly (new_aligned, size, align, ZZAN_NEW,
			   new_aligned_nothrow_symbol);
}

static void *
own_new_array_aligned_nothrow (size_t size, size_t align, nothrow tag UNUSED)
{
  return allocate_quietly (new_array_aligned, size, align, ZZAN_NEW_ARRAY,
			   new_array_aligned_nothrow_symbol);
}

/* Define the operator delete NAME, with PARAMETERS.  It frees its `block'
   as one of FAMILY, SIZE and ALIGN, or else makes the call FORWARD.  */
#define DELETE(name, parameters, family, size, align, forward)		\
  static void								\
  own_##name parameters							\
  {									\
    if (all_ours_p ())							\
      zzan_free (block, (struct zzan_claim) { family, size, align });	\
    else								\
      forward;								\
  }

DELETE (delete, (void *block),
	ZZAN_NEW, ZZAN_ANY_SIZE, 0, free (block))
DELETE (delete_sized, (void *block, size_t size),
	ZZAN_NEW, size, 0, delete (block))
DELETE (delete_nothrow, (void *block, nothrow tag UNUSED),
	ZZAN_NEW, ZZAN_ANY_SIZE, 0, delete (block))
DELETE (delete_aligned, (void *block, size_t align),
	ZZAN_NEW, ZZAN_ANY_SIZE, align, free (block))
DELETE (delete_sized_aligned, (void *block, size_t size, size_t align),
	ZZAN_NEW, size, align, delete_aligned (block, align))
DELETE (delete_aligned_nothrow, (void *block, size_t align, nothrow tag UNUSED),
	ZZAN_NEW, ZZAN_ANY_SIZE, align, delete_aligned (block, align))

DELETE (delete_array, (void *block),
	ZZAN_NEW_ARRAY, ZZAN_ANY_SIZE, 0, delete (block))
DELETE (delete_array_sized, (void *block, size_t size),
	ZZAN_NEW_ARRAY, size, 0, delete_array (block))
DELETE (delete_array_nothrow, (void *block, nothrow tag UNUSED),
	ZZAN_NEW_ARRAY, ZZAN_ANY_SIZE, 0, delete_array (block))
DELETE (delete_array_aligned, (void *block, size_t align),
	ZZAN_NEW_ARRAY, ZZAN_ANY_SIZE, align, delete_aligned (block, align))
DELETE (delete_array_sized_aligned, (void *block, size_t size, size_t align),
	ZZAN_NEW_ARRAY, size, align, delete_array_aligned (block, align))
DELETE (delete_array_aligned_nothrow,
	(void *block, size_t align, nothrow tag UNUSED),
	ZZAN_NEW_ARRAY, ZZAN_ANY_SIZE, align,
	delete_array_aligned (block, align))
