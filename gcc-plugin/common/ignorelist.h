/* Lists of the files, functions and variables to leave alone.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_IGNORELIST_H
#define REZZAN_IGNORELIST_H

#include "common/ignorelist-syntax.h"

class ignore_list
{
public:
  /* Add the entries in the file at PATH.  Return false after reporting
     an error.  */
  bool read (const std::string &path);

  bool empty () const { return m_entries.empty (); }

  /* Return true if an entry of kind WHAT matches NAME, which may be null.  */
  bool matches (ignore_line::kind what, const char *name) const;

private:
  std::vector<ignore_line> m_entries;
};

#endif /* REZZAN_IGNORELIST_H */
