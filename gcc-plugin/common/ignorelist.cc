/* Lists of the files, functions and variables to leave alone.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include <fnmatch.h>
#include "support/list-file.h"
#include "common/ignorelist.h"

namespace {

/* Return true if a section called NAMES, which `|' separates, is ours.  */

bool
our_section_p (const std::string &names)
{
  for (size_t start = 0, end; start <= names.size (); start = end + 1)
    {
      end = MIN (names.find ('|', start), names.size ());
      std::string name = trim (names.substr (start, end - start));
      if (fnmatch (name.c_str (), "address", FNM_CASEFOLD) == 0
	  || fnmatch (name.c_str (), "rezzan", FNM_CASEFOLD) == 0)
	return true;
    }
  return false;
}

} // anonymous namespace

bool
ignore_list::read (const std::string &path)
{
  std::vector<std::string> lines;
  if (const char *problem = read_list_file (path.c_str (), lines))
    {
      error ("cannot read the ignore list %qs: %s", path.c_str (), problem);
      return false;
    }

  bool ok = true, applies = true;
  int number = 0;
  for (const std::string &text : lines)
    {
      number++;
      ignore_line line = parse_ignore_line (text);
      if (line.what == ignore_line::SECTION)
	applies = our_section_p (line.text);
      else if (applies && line.what == ignore_line::BAD)
	{
	  error ("%s:%d: bad line in ignore list: %s", path.c_str (), number,
		 line.text.c_str ());
	  ok = false;
	}
      else if (applies && line.what != ignore_line::NOTHING)
	m_entries.push_back (line);
    }
  return ok;
}

bool
ignore_list::matches (ignore_line::kind what, const char *name) const
{
  if (!name)
    return false;
  const char *bare = startswith (name, "./") ? name + 2 : name;
  for (const ignore_line &entry : m_entries)
    if (entry.what == what
	&& (fnmatch (entry.text.c_str (), name, 0) == 0
	    || fnmatch (entry.text.c_str (), bare, 0) == 0))
      return true;
  return false;
}
