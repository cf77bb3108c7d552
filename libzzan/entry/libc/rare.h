/* Define wrappers of the functions that few programs call.

   These cost nothing until they are called: they have no relocation, and
   look for the next definition only then.  In a file that includes this
   header, that goes for the macros of wrap.h too.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_ENTRY_LIBC_RARE_H
#define ZZAN_ENTRY_LIBC_RARE_H

#include "entry/forward.h"
#include "entry/libc/measure.h"

/* The definition that a wrapper hides.  All zeros until it is known.  */

struct zzan_next
{
  void *function;
  bool in_libc;
};

/* Fill in NEXT, if need be, for the function NAME, and return its address.
   This keeps errno and dlerror, and a signal handler may call it.  */
void *zzan_find_next (struct zzan_next *next, const char *name);

#undef NEXT
#define NEXT(name)							\
  ({									\
    static struct zzan_next next_;					\
    (__typeof__ (&wrap_##name)) zzan_find_next (&next_, #name);		\
  })

/* Define the interposer NAME.  The trailing arguments describe its
   parameters in order, as far as the last that needs a check.

   A library may have a function of its own by that name, with other
   parameters.  So the checks are made only if the next definition is
   libc's, and the wrapper then jumps to it with the arguments just as they
   came.  */
#define FORWARD(name, ...)						\
  static __attribute__ ((used)) void *					\
  check_##name (va_list *arguments)					\
  {									\
    static struct zzan_next next;					\
    void *function = zzan_find_next (&next, #name);			\
    if (next.in_libc)							\
      __VA_ARGS__;							\
    return function;							\
  }									\
  ZZAN_FORWARDER (name, check_##name)

/* The descriptions, each of which consumes what it describes.  A pointer
   may be null, or one that the kernel will refuse.  */

#define ANY ((void) zzan_take_pointer (arguments))
#define STRING zzan_check_string_gently (zzan_take_pointer (arguments))
/* An array of strings that ends with a null pointer.  */
#define STRINGS zzan_check_strings (zzan_take_pointer (arguments))
/* A pointer to a TYPE that is read, or written.  */
#define IN(type) zzan_take_object (arguments, sizeof (type), ZZAN_READ)
#define OUT(type) zzan_take_object (arguments, sizeof (type), ZZAN_WRITE)
/* Two parameters: a buffer, and its size as a TYPE.  */
#define IN_BUFFER(type) BUFFER (type, ZZAN_READ)
#define OUT_BUFFER(type) BUFFER (type, ZZAN_WRITE)

#define BUFFER(type, direction)						\
  ({									\
    void *start_ = zzan_take_pointer (arguments);			\
    type size_ = va_arg (*arguments, type);				\
    check_if_given (start_, size_ > 0 ? size_ : 0, direction);		\
  })

/* Return the next of ARGUMENTS, which is a pointer or an integer.  */
void *zzan_take_pointer (va_list *arguments);

/* Check the SIZE bytes to which the next of ARGUMENTS points.  */
void zzan_take_object (va_list *arguments, size_t size,
		       enum zzan_direction direction);

#endif /* ZZAN_ENTRY_LIBC_RARE_H */
