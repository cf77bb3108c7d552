/* Find the strings among the arguments of `printf' and `scanf'.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "bounds/formats.h"

namespace {

const char digits[] = "0123456789";

/* Reads a format, and takes the arguments that it asks for.  It stops at what it
   does not know, such as an argument's number.  */

class format_reader
{
public:
  format_reader (gcall *call, unsigned format, const char *text,
		 std::vector<call_range> &ranges)
    : m_call (call), m_next (format + 1), m_text (text),
      m_ranges (ranges) {}

  /* Go past the next `%', and return false if there is none.  */
  bool find_conversion ();

  /* Read one conversion, and return false if no more can be understood.  */
  bool read_print ();
  bool read_scan ();

private:
  bool accept (char c) { return *m_text == c && m_text++; }
  void skip (const char *set) { m_text += strspn (m_text, set); }
  bool wide_p ();
  bool has_argument_p (bool pointer) const;

  gcall *m_call;
  unsigned m_next;
  unsigned m_assigned = 0;	/* What `scanf' has counted so far.  */
  const char *m_text;
  std::vector<call_range> &m_ranges;
};

bool
format_reader::find_conversion ()
{
  while ((m_text = strchr (m_text, '%')) && *++m_text == '%')
    m_text++;
  return m_text;
}

/* Go past the length modifiers.  Return true if they make a string wide.  */

bool
format_reader::wide_p ()
{
  bool wide = *m_text == 'l';
  skip ("hlLqjzZt");
  return wide;
}

/* Return true if the call has a next argument, which is a POINTER or else an
   integer.  */

bool
format_reader::has_argument_p (bool pointer) const
{
  if (m_next >= gimple_call_num_args (m_call))
    return false;
  tree type = TREE_TYPE (gimple_call_arg (m_call, m_next));
  return pointer ? POINTER_TYPE_P (type) : INTEGRAL_TYPE_P (type);
}

bool
format_reader::read_print ()
{
  skip ("#0- +'I");
  m_next += accept ('*');
  skip (digits);

  tree limit = NULL_TREE;
  if (accept ('.'))
    {
      if (!accept ('*'))
	limit = size_int (strtoul (m_text, NULL, 10));
      else if (has_argument_p (false))
	limit = gimple_call_arg (m_call, m_next++);
      else
	return false;
      skip (digits);
    }

  bool wide = wide_p ();
  if (accept ('m'))
    return true;
  if (!*m_text || !strchr ("diouxXeEfFgGaAcCsSpn", *m_text))
    return false;
  if (accept ('s') && !wide && has_argument_p (true))
    m_ranges.push_back ({ m_call, m_next, false, RANGE_MEASURED,
			  REZZAN_REACH_STRING, size_one_node, limit, NULL_TREE });
  m_next++;
  return true;
}

bool
format_reader::read_scan ()
{
  bool assigns = !accept ('*');
  skip (digits);
  bool allocates = accept ('m');
  bool wide = wide_p ();
  char conversion = *m_text;
  if (!conversion || !strchr ("diouxXeEfFgGcs[pn", *m_text++))
    return false;
  if (conversion == '[')
    {
      accept ('^');
      accept (']');
      m_text += strcspn (m_text, "]");
    }
  if (!assigns)
    return true;

  if ((conversion == 's' || conversion == '[') && !allocates && has_argument_p (true))
    m_ranges.push_back ({ m_call, m_next, true, RANGE_SCANNED, 0,
			  size_int (wide ? sizeof (wchar_t) : 1), NULL_TREE,
			  size_int (m_assigned) });
  m_next++;
  m_assigned += conversion != 'n';
  return true;
}

} // anonymous namespace

void
add_format_ranges (gcall *call, unsigned format, bool scans,
		   std::vector<call_range> &ranges)
{
  const char *text = (format < gimple_call_num_args (call)
		      ? c_getstr (gimple_call_arg (call, format)) : NULL);
  format_reader reader (call, format, text, ranges);
  while (text && reader.find_conversion ()
	 && (scans ? reader.read_scan () : reader.read_print ()))
    continue;
}
