/* Lists of the files, functions and variables to leave alone.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_IGNORELIST_H
#define REZZAN_IGNORELIST_H

#include "common/ignorelist-pattern.h"
#include "common/ignorelist-syntax.h"

class ignore_list
{
public:
  /* Add the entries for Clang's SANITIZER in the file at PATH, or to FOR_INIT
     those that end in `=init'.  Return false after reporting an error.  */
  bool read (const std::string &path, const char *sanitizer,
	     ignore_list &for_init);

  bool empty () const { return m_entries.empty (); }

  /* Return true if the entries of kind WHAT exempt the thing that goes by
     NAMES.  The last entry that matches any of them decides.  */
  bool matches (ignore_line::kind what,
		const std::vector<std::string> &names) const;

  /* Likewise for the file at PATH, which may be null.  */
  bool matches_file (ignore_line::kind what, const char *path) const;

private:
  struct entry
  {
    ignore_line line;
    ignore_pattern pattern;
  };

  std::string add (const ignore_line &line, bool always_regex);

  std::vector<entry> m_entries;
};

#endif /* REZZAN_IGNORELIST_H */
