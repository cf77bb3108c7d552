/* Wrap the functions that open, read and write streams.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "entry/libc/measure.h"

/* Opening.  */

#define OPENER(name, parameters, arguments)				\
  WRAP_AROUND (FILE *, name, parameters, arguments,			\
	       use_path (path); zzan_check_string (mode),		\
	       zzan_check_path (path, !result))

#define OPENERS(suffix)							\
  OPENER (fopen##suffix, (const char *path, const char *mode), (path, mode)) \
  OPENER (freopen##suffix, (const char *path, const char *mode, FILE *stream), \
	  (path, mode, stream))

COMMON OPENERS ()
COMMON OPENERS (64)

WRAP_BEFORE (FILE *, fdopen, (int fd, const char *mode), (fd, mode),
	     zzan_check_string (mode))
WRAP_BEFORE (FILE *, popen, (const char *command, const char *mode),
	     (command, mode), zzan_check_string (command),
	     zzan_check_string (mode))
WRAP_BEFORE (FILE *, open_memstream, (char **text, size_t *size),
	     (text, size), CHECK_OUT (text), CHECK_OUT (size))
WRAP_BEFORE (FILE *, open_wmemstream, (wchar_t **text, size_t *size),
	     (text, size), CHECK_OUT (text), CHECK_OUT (size))

/* Writing.  */

INTERPOSE_HOT (int, puts, (const char *string))
{
  zzan_check_string (string);
  return NEXT (puts) (string);
}

#define WRITERS(interpose, suffix)					\
  interpose (size_t, fwrite##suffix,					\
	     (const void *from, size_t size, size_t count, FILE *stream)) \
  {									\
    IF_USES (zzan_use_argument (size * count));				\
    check_used (from, bytes (count, size));				\
    return NEXT (fwrite##suffix) (from, size, count, stream);		\
  }									\
  interpose (int, fputs##suffix, (const char *string, FILE *stream))	\
  {									\
    zzan_check_string (string);						\
    return NEXT (fputs##suffix) (string, stream);			\
  }									\
  WRAP_BEFORE (int, fputws##suffix, (const wchar_t *string, FILE *stream), \
	       (string, stream), zzan_check_wide_string (string))

WRITERS (INTERPOSE_HOT, )
WRITERS (INTERPOSE, _unlocked)

/* Reading.  CAPACITY is the room that the compiler found at TO.  */

typedef size_t block_reader (void *, size_t, size_t, FILE *);

/* Have READ bring COUNT items of SIZE bytes from STREAM to TO.  Ask it for
   bytes, so as to learn of an incomplete item too.  */

static COMMON size_t
read_block (block_reader *read, void *to, size_t size, size_t count,
	    FILE *stream)
{
  size_t wanted = size * count;
  IF_USES (zzan_use_extent (to, wanted));
  if (wanted == 0)
    return 0;
  struct zzan_write_limit write_limit = zzan_find_write_limit (to, wanted);
  size_t got = read (to, 1, clamp (&write_limit, wanted, 1), stream);
  zzan_check_write_limit (&write_limit, got);
  return got == wanted ? count : got / size;
}

typedef void *line_reader (void *, int, FILE *);

/* Return how many characters of UNIT bytes, with the terminator, have just
   been read from STREAM into the COUNT at LINE.  A line may hold zeros, so
   its newline or the limit tells best, unless the input ended first.  */

static size_t
line_length (const void *line, size_t count, size_t unit, FILE *stream)
{
  if (feof_unlocked (stream) || ferror_unlocked (stream))
    return zzan_string_size (line, unit) / unit;
  size_t length = 1;
  while (length < count && character_at (line, length - 1, unit) != '\n')
    length++;
  return with_stop (length, count);
}

/* Have READ bring a line of up to COUNT characters of UNIT bytes from STREAM
   to TO.  Abort as glibc does if they exceed CAPACITY, which it finds out
   by reading one more.  */

static COMMON void *
read_line (line_reader *read, size_t unit, void *to, size_t capacity,
	   int count, FILE *stream)
{
  IF_USES (zzan_use_extent (to, count));
  if (count <= 0)
    return read (to, count, stream);
  size_t limit = min_size (count, saturating_add (capacity, 1));
  struct zzan_write_limit write_limit
    = zzan_find_write_limit (to, limit * unit);
  limit = clamp (&write_limit, limit, unit);
  void *line = read (to, limit, stream);
  if (line && UNLIKELY (limit * unit > write_limit.room || limit > capacity))
    {
      size_t length = line_length (line, limit, unit, stream);
      zzan_check_write_limit (&write_limit, length * unit);
      if (length > capacity)
	__chk_fail ();
    }
  return line;
}

#define LINE_READERS(type, name)					\
  INTERPOSE (type *, name, (type *to, int count, FILE *stream))		\
  {									\
    return read_line (REAL_AS (line_reader *, #name), sizeof *to, to,	\
		      UNLIMITED, count, stream);			\
  }									\
  INTERPOSE (type *, __##name##_chk,					\
	     (type *to, size_t capacity, int count, FILE *stream))	\
  {									\
    return read_line (REAL_AS (line_reader *, #name), sizeof *to, to,	\
		      capacity, count, stream);				\
  }

#define READERS(interpose, suffix)					\
  interpose (size_t, fread##suffix,					\
	     (void *to, size_t size, size_t count, FILE *stream))	\
  {									\
    return read_block (NEXT (fread##suffix), to, size, count, stream);	\
  }									\
  interpose (size_t, __fread##suffix##_chk,				\
	     (void *to, size_t capacity, size_t size, size_t count,	\
	      FILE *stream))						\
  {									\
    fortify (to, bytes (count, size), capacity, 1);			\
    return read_block (NEXT (fread##suffix), to, size, count, stream);	\
  }									\
  COMMON LINE_READERS (char, fgets##suffix)				\
  LINE_READERS (wchar_t, fgetws##suffix)

READERS (INTERPOSE_HOT, )
READERS (INTERPOSE, _unlocked)

/* Read a line from standard input to TO.  The call has no size, so
   each byte is checked as it comes.  */

static char *
read_unlimited_line (char *to, size_t capacity)
{
  int byte = getc (stdin);
  if (byte == EOF)
    return NULL;
  for (size_t length = 0;; length++, byte = getc (stdin))
    {
      fortify (to, length + 1, capacity, 1);
      check_write (to + length, 1);
      bool last = byte == EOF || byte == '\n';
      to[length] = last ? '\0' : byte;
      if (last)
	return byte == EOF && !feof (stdin) ? NULL : to;
    }
}

INTERPOSE (char *, gets, (char *to))
{
  return read_unlimited_line (to, UNLIMITED);
}

INTERPOSE (char *, __gets_chk, (char *to, size_t capacity))
{
  return read_unlimited_line (to, capacity);
}

/* Do the work of getdelim.  If libc enlarges the buffer, realloc finds any
   damage that was done to the old one.  */

static ssize_t
read_record (char **line, size_t *capacity, int delimiter, FILE *stream)
{
  CHECK_OUT (line);
  CHECK_OUT (capacity);
  /* An unset pointer would be reallocated.  Beside a null one, the capacity is
     not looked at.  */
  IF_USES (zzan_use_range (line, line ? sizeof *line : 0));
  size_t claimed = line && capacity && *line ? *capacity : 0;
  IF_USES (zzan_use_argument (claimed));
  struct zzan_write_limit write_limit
    = zzan_find_write_limit (claimed ? *line : NULL, claimed);
  ssize_t length = REAL (getdelim) (line, capacity, delimiter, stream);
  if (length >= 0 && (size_t) length < claimed)
    zzan_check_write_limit (&write_limit, length + 1);
  return length;
}

INTERPOSE (ssize_t, getdelim,
	   (char **line, size_t *capacity, int delimiter, FILE *stream))
{
  return read_record (line, capacity, delimiter, stream);
}

INTERPOSE_ALIAS (__getdelim, getdelim)

INTERPOSE (ssize_t, getline, (char **line, size_t *capacity, FILE *stream))
{
  return read_record (line, capacity, '\n', stream);
}

/* Positions.  */

#define POSITIONERS(suffix)						\
  WRAP_BEFORE (int, fgetpos##suffix, (FILE *stream, fpos_t *position),	\
	       (stream, position), CHECK_OUT (position))		\
  WRAP_BEFORE (int, fsetpos##suffix,					\
	       (FILE *stream, const fpos_t *position),			\
	       (stream, position), CHECK_IN (position))

POSITIONERS ()
POSITIONERS (64)
