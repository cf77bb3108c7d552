/* Read the lists that users write, an entry a line.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/list-file.h"

namespace {

/* A longer file is surely not a list, and may never end.  */
const size_t max_list_size = 16 << 20;

/* Read the file at PATH into TEXT.  Return null, or else why not.  */

const char *
read_text (const char *path, std::string &text)
{
  FILE *file = fopen (path, "r");
  if (!file)
    return xstrerror (errno);

  char buffer[BUFSIZ];
  while (!feof (file) && !ferror (file) && text.size () <= max_list_size)
    text.append (buffer, fread (buffer, 1, sizeof buffer, file));
  const char *problem
    = (ferror (file) ? xstrerror (errno)
       : text.size () > max_list_size ? "it is larger than 16 MiB" : NULL);
  fclose (file);
  return problem;
}

} // anonymous namespace

const char *
read_list_file (const char *path, std::vector<std::string> &lines)
{
  std::string text;
  if (const char *problem = read_text (path, text))
    return problem;

  size_t start = startswith (text.c_str (), "\xef\xbb\xbf") ? 3 : 0;
  while (start < text.size ())
    {
      size_t end = MIN (text.find_first_of ("\r\n", start), text.size ());
      lines.push_back (text.substr (start, end - start));
      start = end + (text.compare (end, 2, "\r\n") == 0 ? 2 : 1);
    }
  return NULL;
}
