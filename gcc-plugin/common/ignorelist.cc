/* Lists of the files, functions and variables to leave alone.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/list-file.h"
#include "common/ignorelist.h"

namespace {

/* Clang takes every pattern for a regular expression in a list that starts
   with this.  */
const char regex_marker[] = "#!special-case-list-v1";

/* Return true if the section with TITLE is ours or SANITIZER's.  That is a
   pattern, or several that `|' separates.  */

bool
our_section_p (std::string title, const char *sanitizer)
{
  for (char &c : title)
    c = TOLOWER (c);
  std::vector<std::string> names = split (title, '|');
  names.push_back (title);
  for (const std::string &name : names)
    {
      ignore_pattern pattern;
      pattern.parse (trim (name), ignore_pattern::IDENTIFIER, false);
      if (pattern.matches (sanitizer) || pattern.matches ("rezzan"))
	return true;
    }
  return false;
}

} // anonymous namespace

/* Add the entry on LINE.  Return what is wrong with it, if anything.
   ALWAYS_REGEX is for its pattern.  */

std::string
ignore_list::add (const ignore_line &line, bool always_regex)
{
  if (line.what == ignore_line::BAD)
    return line.text;
  bool file = (line.what == ignore_line::SOURCE
	       || line.what == ignore_line::MAIN_FILE);
  m_entries.push_back ({ line, {} });
  return m_entries.back ().pattern.parse (line.text,
					  (file ? ignore_pattern::FILE_NAME
					   : ignore_pattern::IDENTIFIER),
					  always_regex);
}

bool
ignore_list::read (const std::string &path, const char *sanitizer,
		   ignore_list &for_init)
{
  std::vector<std::string> lines;
  if (const char *problem = read_list_file (path.c_str (), lines))
    {
      error ("cannot read the ignore list %qs: %s", path.c_str (), problem);
      return false;
    }

  bool ok = true, applies = true;
  bool always_regex = !lines.empty () && trim (lines[0]) == regex_marker;
  int number = 0;
  for (const std::string &text : lines)
    {
      number++;
      ignore_line line = parse_ignore_line (text);
      if (line.what == ignore_line::SECTION)
	applies = our_section_p (line.text, sanitizer);
      if (line.what == ignore_line::SECTION || line.what == ignore_line::NOTHING
	  || !applies)
	continue;
      std::string problem = (line.for_init ? for_init : *this).add (line,
								    always_regex);
      if (!problem.empty ())
	{
	  error ("%s:%d: bad line in ignore list: %s", path.c_str (), number,
		 problem.c_str ());
	  ok = false;
	}
    }
  return ok;
}

bool
ignore_list::matches (ignore_line::kind what,
		      const std::vector<std::string> &names) const
{
  for (auto i = m_entries.rbegin (); i != m_entries.rend (); ++i)
    if (i->line.what == what)
      for (const std::string &name : names)
	if (i->pattern.matches (name.c_str ()))
	  return !i->line.restores;
  return false;
}

bool
ignore_list::matches_file (ignore_line::kind what, const char *path) const
{
  if (!path)
    return false;
  std::vector<std::string> names (1, path);
  if (startswith (path, "./"))
    names.push_back (path + 2);
  return matches (what, names);
}
