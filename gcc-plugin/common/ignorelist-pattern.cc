/* The patterns of an ignore list.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <fnmatch.h>
#include <map>
#include <memory>
#include <string>
#include <vector>
#include "support/text.h"
#include "common/ignorelist-pattern.h"

namespace {

/* The most globs that a pattern's braces may stand for.  */
const size_t max_globs = 1024;

/* The longest regular expression, with its counted repetitions written out.
   The C library's compiler needs far more than linear room.  */
const size_t max_regex_size = 4096;

typedef std::shared_ptr<regex_t> regex;

/* Return the extended regular expression TEXT, or null after setting
   PROBLEM.  */

regex
compile (const std::string &text, std::string &problem)
{
  std::unique_ptr<regex_t> result (new regex_t);
  if (int code = regcomp (result.get (), text.c_str (), REG_EXTENDED | REG_NOSUB))
    {
      char message[128];
      regerror (code, result.get (), message, sizeof message);
      problem = std::string ("bad regular expression: ") + message;
      return nullptr;
    }
  return regex (result.release (), [] (regex_t *r) { regfree (r); delete r; });
}

/* Return true if part of TEXT matches EXPRESSION, a string literal.  */

bool
contains_p (const char *expression, const std::string &text)
{
  static std::map<const char *, regex> compiled;
  std::string problem;
  regex &found = compiled[expression];
  if (!found)
    found = compile (expression, problem);
  return regexec (found.get (), text.c_str (), 0, NULL, 0) == 0;
}

/* Return true if TEXT makes little sense as a glob for the subject WHAT.  */

bool
looks_like_regex_p (const std::string &text, ignore_pattern::subject what)
{
  /* These are names in C++.  */
  bool identifier = what == ignore_pattern::IDENTIFIER;
  if (identifier && contains_p (R"(operator ?([-+|^,[]|\(\)))", text))
    return false;

  /* In a regular expression, braces hold only a count.  */
  if (contains_p (R"((^|[^[\\])\{[0-9,]*[^0-9,}][^}]*\})", text))
    return false;

  /* Alternatives, anchors, and repeated groups or sets.  */
  if (contains_p (R"(\||^\^|\$$|^\(.*\)$|\)[?+{]|][+]|[].]\{[0-9,]+\})", text))
    return true;
  if (identifier)
    return contains_p ("[.+]", text);

  /* `parse.*', `v[12].*' and `*.*' are globs.  `lib_.*' and `.*\.c' are not.  */
  return (contains_p (R"((^|[-/_]|\\\.)\.[*+]|\.[*+].*\\\.)", text)
	  && !contains_p (R"((^|[^.])\*)", text));
}

/* Return how many copies the operator at offset I in TEXT may add of the item
   before it, and move I to its last character.  */

size_t
repetitions (const std::string &text, size_t &i)
{
  size_t count = 1;
  if (text[i] == '{')
    for (; text[i] != '}' && i + 1 < text.size (); i++)
      if (text[i] == '{' || text[i] == ',')
	count = std::max<size_t> (count, strtoul (&text[i + 1], NULL, 10));
  return count;
}

/* Return a bound on the size of the regular expression TEXT with its counted
   repetitions written out, or more than max_regex_size.  */

size_t
expanded_size (const std::string &text)
{
  /* The size of each open group, and of the last item in the innermost.  */
  std::vector<size_t> groups (1);
  size_t item = 0, total = 0;
  for (size_t i = 0; i < text.size () && total <= max_regex_size; i++)
    {
      size_t added = 1;
      if (text[i] == '(')
	groups.push_back (0);
      else if (text[i] == ')' && groups.size () > 1)
	{
	  item = groups.back ();
	  groups.pop_back ();
	  groups.back () += item;
	}
      else if (text[i] == '{' || text[i] == '+')
	{
	  added = item * std::min (repetitions (text, i), max_regex_size) + 1;
	  item += added;
	}
      else if (text[i] != '?' && text[i] != '*')
	item = 1;
      groups.back () += added;
      total += added;
    }
  return total;
}

/* Return the glob TEXT as a regular expression, in Clang's manner.  That
   would ask `.*' for at least one character, which nobody means.  */

std::string
to_regex (const std::string &text)
{
  std::string expression;
  for (size_t i = 0; i < text.size (); i++)
    if (text[i] == '\\' || text.compare (i, 2, ".*") == 0)
      expression += text.substr (i++, 2);
    else if (text[i] == '*')
      expression += ".*";
    else
      expression += text[i];
  return "^(" + expression + ")$";
}

/* Return the globs that the braces in TEXT stand for, or none if they are too
   many.  */

std::vector<std::string>
expand_braces (const std::string &text)
{
  std::vector<std::string> globs (1);
  for (size_t start = 0, end; start < text.size (); start = end)
    {
      /* Take a list in braces, or else the text up to where one may start.  */
      std::vector<std::string> choices;
      end = text.find_first_of ("{}", start + 1);
      if (text[start] == '{' && end != text.npos && text[end] == '}'
	  && text.find_first_of (",}", start) < end
	  && (start == 0 || text[start - 1] != '\\'))
	choices = split (text.substr (start + 1, end++ - start - 1), ',');
      else
	{
	  end = std::min (text.find ('{', start + 1), text.size ());
	  choices = { text.substr (start, end - start) };
	}
      if (globs.size () * choices.size () > max_globs)
	return {};

      size_t count = globs.size ();
      for (size_t i = 0; i < count; i++)
	{
	  for (size_t j = 1; j < choices.size (); j++)
	    globs.push_back (globs[i] + choices[j]);
	  globs[i] += choices[0];
	}
    }
  return globs;
}

} // anonymous namespace

std::string
ignore_pattern::parse (const std::string &text, subject what, bool always_regex)
{
  m_globs = { text };
  if (text.size () > max_regex_size)
    return (text.find_first_of ("{|") == text.npos ? ""
	    : "it has alternatives, and more than 4096 characters");
  std::vector<std::string> expanded = expand_braces (text);
  if (expanded.empty ())
    return "its braces stand for more than 1024 patterns";
  if (expanded.size () > 1)
    m_globs.insert (m_globs.end (), expanded.begin (), expanded.end ());
  if (!always_regex && !looks_like_regex_p (text, what))
    return "";

  std::string expression = to_regex (text), problem;
  if (expanded_size (expression) > max_regex_size)
    return "with its repetitions, it has more than 4096 characters";
  m_regex = compile (expression, problem);
  return problem;
}

bool
ignore_pattern::matches (const char *name) const
{
  for (const std::string &glob : m_globs)
    if (fnmatch (glob.c_str (), name, 0) == 0)
      return true;
  return m_regex && regexec (m_regex.get (), name, 0, NULL, 0) == 0;
}
