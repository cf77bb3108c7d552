/* Read the lists that users write, an entry a line.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_SUPPORT_LIST_FILE_H
#define REZZAN_SUPPORT_LIST_FILE_H

/* Append to LINES the lines of the file at PATH, which may start with a byte
   order mark, and may end its lines in LF, CRLF or CR.  Return null, or else
   why the file cannot be read.  */
const char *read_list_file (const char *path, std::vector<std::string> &lines);

#endif /* REZZAN_SUPPORT_LIST_FILE_H */
