/* Read AFL++'s lists of the files and functions to cover, or to leave out.

   Each line holds a glob, which must match the end of a name.  `src:' or
   `fun:' before it says of what; failing that, a glob with a dot or a
   slash is for files.  `#' starts a comment, and spaces are ignored.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <fnmatch.h>

#include "afl-pass.h"
#include "langhooks.h"
#include "support/list-file.h"

namespace {

/* Globs for one kind of name.  Generated lists hold thousands of plain
   names, which are looked up rather than tried in turn.  */

class glob_set
{
public:
  void add (const std::string &glob);
  bool matches_p (const char *name) const;

private:
  std::set<std::string> m_suffixes;
  std::vector<std::string> m_patterns;
};

struct name_list
{
  bool empty = true;
  glob_set files;
  glob_set functions;
};

name_list allowed, denied;

/* Add GLOB to the set.  */

void
glob_set::add (const std::string &glob)
{
  if (glob.find_first_of ("*?[\\") == glob.npos)
    m_suffixes.insert (glob);
  else
    m_patterns.push_back ("*" + glob);
}

/* Return true if some glob matches the end of NAME.  */

bool
glob_set::matches_p (const char *name) const
{
  for (const char *suffix = name; *suffix; suffix++)
    if (m_suffixes.count (suffix))
      return true;
  for (const std::string &pattern : m_patterns)
    if (fnmatch (pattern.c_str (), name, 0) == 0)
      return true;
  return false;
}

/* Return TEXT without its white space.  */

std::string
squeeze (const std::string &text)
{
  std::string result;
  for (char c : text)
    if (!ISSPACE (c))
      result += c;
  return result;
}

/* Add LINE, which is line NUMBER of the file at PATH, to LIST.  */

void
add_line (name_list *list, const std::string &line, const char *path,
	  unsigned number)
{
  std::string glob = squeeze (line.substr (0, line.find ('#')));
  if (glob.empty ())
    return;

  bool file = glob.find_first_of ("./") != glob.npos;
  size_t colon = glob.find (':');
  if (colon != glob.npos && glob.compare (colon, 2, "::") != 0)
    {
      std::string prefix = glob.substr (0, colon);
      auto is = [&] (const char *word)
	{ return strcasecmp (prefix.c_str (), word) == 0; };
      file = is ("src") || is ("source");
      glob.erase (0, colon + 1);
      if (glob.empty () || !(file || is ("fun") || is ("function")))
	fatal_error (UNKNOWN_LOCATION,
		     "%s:%u: expected %<src:GLOB%>, %<fun:GLOB%> or a name",
		     path, number);
    }
  if (file && startswith (glob.c_str (), "./"))
    glob.erase (0, 1);
  (file ? list->files : list->functions).add (glob);
  list->empty = false;
}

/* Add to LIST the file that the environment's VARIABLE names, if any.  */

void
read_list (name_list *list, const char *variable)
{
  const char *path = getenv (variable);
  if (!path || !*path)
    return;

  std::vector<std::string> lines;
  if (const char *problem = read_list_file (path, lines))
    fatal_error (UNKNOWN_LOCATION, "cannot read %qs, which %s names: %s",
		 path, variable, problem);
  unsigned number = 0;
  for (const std::string &line : lines)
    {
      if (line.find ('\0') != line.npos)
	fatal_error (UNKNOWN_LOCATION, "%qs, which %s names, is not UTF-8 text",
		     path, variable);
      add_line (list, line, path, ++number);
    }
}

/* Return true if LIST names the function DECL or its file.  */

bool
names_p (const name_list &list, tree decl)
{
  if (list.empty)
    return false;
  if (list.functions.matches_p (IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl)))
      || list.functions.matches_p
	   (squeeze (lang_hooks.decl_printable_name (decl, 1)).c_str ()))
    return true;

  /* A recursive make compiles `src/a.c' as `a.c'.  */
  const char *file = DECL_SOURCE_FILE (decl);
  if (!file)
    return false;
  char *absolute = lrealpath (file);
  bool found = (list.files.matches_p (squeeze (file).c_str ())
		|| list.files.matches_p (squeeze (absolute).c_str ()));
  free (absolute);
  return found;
}

} // anon namespace

/* Read the lists that the environment names.  */

void
read_lists ()
{
  for (const char *variable : { "AFL_GCC_ALLOWLIST", "AFL_LLVM_ALLOWLIST",
				"AFL_GCC_INSTRUMENT_FILE" })
    read_list (&allowed, variable);
  for (const char *variable : { "AFL_GCC_DENYLIST", "AFL_LLVM_DENYLIST",
				"AFL_GCC_BLOCKLIST", "AFL_LLVM_BLOCKLIST" })
    read_list (&denied, variable);
}

/* Return true if the lists leave out the function DECL.  As in AFL++, an
   allow list with no entry allows everything.  */

bool
listed_out_p (tree decl)
{
  /* A program for `afl-fuzz -w' gets the map of the one that is being fuzzed,
     and must leave it as it is.  */
  const char *oracle = getenv ("AFL_SAN_NO_INST");
  if (oracle && *oracle)
    return true;
  return names_p (denied, decl) || !(allowed.empty || names_p (allowed, decl));
}
