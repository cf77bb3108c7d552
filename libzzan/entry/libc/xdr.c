/* Check the calls of an XDR library, such as libtirpc.

   A filter reads or writes its object according to its stream.  The bytes
   of strings and opaque data are moved by memcpy, fread or fwrite, whose
   wrappers see to them.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "entry/libc/xdr.h"

#include "entry/libc/rare.h"

enum operation
{
  ENCODE,
  DECODE,
  RELEASE
};

/* An `XDR', which every implementation lays out alike.  */

struct stream
{
  enum operation operation;
  void *pointers[4];
  unsigned counter;
};

/* Check the SIZE bytes at START, of which OPERATION is the filtering.  */

static void
check_filtered (const void *start, size_t size, enum operation operation)
{
  if (operation != RELEASE)
    check_if_given (start, size, operation == ENCODE ? ZZAN_READ : ZZAN_WRITE);
}

/* Likewise for COUNT numbers of SIZE bytes that are STRIDE apart.  */

static void
check_numbers (const void *start, size_t count, size_t stride, size_t size,
	       enum operation operation)
{
  if (count && size)
    check_filtered (start, (count - 1) * stride + size, operation);
}

/* Check the ARGUMENTS of xdrmem_create that follow the stream.  The library
   stores numbers in the buffer where we cannot see, so all of it must be
   there.  */

static void
check_memory (va_list *arguments)
{
  void *start = zzan_take_pointer (arguments);
  unsigned size = va_arg (*arguments, unsigned);
  if (va_arg (*arguments, enum operation) == ENCODE)
    check_filtered (start, size, DECODE);
}

/* Check the ARGUMENTS of a filter that follow the stream, with USE and SIZE,
   for OPERATION.  */

static void
check_filter (enum rezzan_use use, size_t size, enum operation operation,
	      va_list *arguments)
{
  void *object = zzan_take_pointer (arguments);
  if (use == REZZAN_USE_XDR_NUMBER)
    return check_filtered (object, size, operation);
  if (use == REZZAN_USE_XDR_VECTOR)
    {
      unsigned count = va_arg (*arguments, unsigned);
      unsigned stride = va_arg (*arguments, unsigned);
      return check_numbers (object, count, stride, size, operation);
    }

  /* The others have the address of a pointer to their data.  */
  char **data = object;
  check_read (data, sizeof *data);
  if (use == REZZAN_USE_XDR_STRING && operation == ENCODE)
    zzan_check_string (*data);
  else if (use == REZZAN_USE_XDR_DECODED && operation == DECODE && size)
    check_filtered (*data, string_written (*data), DECODE);
  else if (use == REZZAN_USE_XDR_BYTES || use == REZZAN_USE_XDR_ARRAY)
    {
      unsigned *count = zzan_take_pointer (arguments);
      unsigned most = va_arg (*arguments, unsigned);
      check_filtered (count, sizeof *count, operation);
      if (use == REZZAN_USE_XDR_ARRAY && operation == ENCODE && *count <= most)
	check_numbers (*data, *count, va_arg (*arguments, unsigned), size,
		       ENCODE);
    }
}

void
zzan_check_xdr (enum rezzan_use use, size_t size, va_list *arguments)
{
  if (use < REZZAN_USE_XDR_STREAM || use > REZZAN_USE_XDR_ARRAY)
    return;
  struct stream *stream = zzan_take_pointer (arguments);
  if (use == REZZAN_USE_XDR_STREAM || use == REZZAN_USE_XDR_MEMORY)
    {
      CHECK_OUT (stream);
      if (use == REZZAN_USE_XDR_MEMORY)
	check_memory (arguments);
    }
  else if (stream)
    {
      check_read (stream, sizeof stream->operation);
      check_filter (use, size, stream->operation, arguments);
    }
}
