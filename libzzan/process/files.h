/* Reach the files that options name, without stdio and without malloc.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_PROCESS_FILES_H
#define ZZAN_PROCESS_FILES_H

#include "base/compiler.h"

/* The most bytes that such a file may have.  */
#define ZZAN_LARGEST_TEXT (16 * MIB)

/* Return the name that the program was run by, less its directory.  */
const char *zzan_program_name (void);

/* Write into the SIZE bytes of PATH the LENGTH bytes of PATTERN, with the
   program's name for `%b' and the process's number for `%p'.  Return false if
   that does not fit.  */
bool zzan_expand_path (char *path, size_t size, const char *pattern,
		       size_t length);

/* Return the text of the file at PATH, which may be a pipe.  Otherwise return
   null and set *ERROR, to a value of errno.  */
char *zzan_read_text (const char *path, int *error);

/* Try to make each directory on the way to PATH, which is changed
   meanwhile.  */
void zzan_make_parents (char *path);

/* Return the words for a file's ERROR.  */
const char *zzan_file_error (int error);

/* Free the TEXT that zzan_read_text returned.  */
void zzan_free_text (char *text);

#endif /* ZZAN_PROCESS_FILES_H */
