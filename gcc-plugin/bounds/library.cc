/* The ranges that calls of the C library touch.

   A call is judged by the bytes that it really touches, as in the runtime's
   wrappers: `read' may be offered more room than a member has, so long as it
   stores no more.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/declarations.h"
#include "support/text.h"
#include "bounds/formats.h"

namespace {

/* In place of an argument's index.  */
const int none = -1;

/* A call_range, with the indices of arguments in place of values.  */

struct range_shape
{
  range_rule rule;
  int argument;
  bool write;
  int limit, other, unit;
  unsigned reach;
};

const bool READS = false, WRITES = true;

constexpr range_shape
counted (int argument, bool write, int limit, int other = none, int unit = none)
{
  return { RANGE_COUNTED, argument, write, limit, other, unit, 0 };
}

constexpr range_shape
filled (int limit, int item = none)
{
  return { RANGE_FILLED, 0, WRITES, limit, item, none, 0 };
}

/* The range from the first argument to the second.  */

constexpr range_shape
between (bool write)
{
  return { RANGE_BETWEEN, 0, write, none, 1, none, 0 };
}

constexpr range_shape
measured (int argument, bool write, unsigned reach, int other, int limit = none)
{
  return { RANGE_MEASURED, argument, write, limit, other, none, reach };
}

constexpr range_shape
string (int argument, int limit = none)
{
  return measured (argument, READS, REZZAN_REACH_STRING, none, limit);
}

constexpr range_shape
stored (range_rule rule, int argument, int limit = none, int unit = none)
{
  return { rule, argument, WRITES, limit, none, unit, 0 };
}

struct function_shape
{
  /* The functions of `char', and those of `wchar_t'.  A fortified form needs
     a name here only if its arguments are in other places.  */
  const char *names, *wide_names;
  range_shape ranges[2];
  int format;			/* The index of a format, counting from 1.  */
  bool scans;
};

#define COMPARES(REACH, LIMIT) \
  { measured (0, READS, REACH, 1, LIMIT), measured (1, READS, REACH, 0, LIMIT) }

/* A row may end early.  */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

const function_shape shapes[] = {
  { "memcpy memmove mempcpy", "wmemcpy wmemmove wmempcpy",
    { counted (1, READS, 2, 0), counted (0, WRITES, 2, 1) } },
  { "bcopy", "", { counted (0, READS, 2, 1), counted (1, WRITES, 2, 0) } },
  { "memset", "wmemset", { filled (2, 1) } },
  { "bzero explicit_bzero", "", { filled (1) } },
  { "memcmp bcmp", "wmemcmp", { counted (0, READS, 2, 1), counted (1, READS, 2, 0) } },
  { "memchr", "wmemchr", { measured (0, READS, REZZAN_REACH_ITEM, 1, 2) } },
  { "memrchr", "", { counted (0, READS, 2) } },
  { "qsort qsort_r", "", { counted (0, WRITES, 1, none, 2) } },

  { "strlen strdup strrchr rindex puts fputs fputs_unlocked",
    "wcslen wcsdup wcsrchr fputws", { string (0) } },
  { "strnlen strndup", "wcsnlen", { string (0, 1) } },
  { "strchr strchrnul index", "wcschr wcschrnul",
    { measured (0, READS, REZZAN_REACH_CHARACTER, 1) } },
  { "strstr strcasestr strspn strcspn strpbrk", "wcsstr wcsspn wcscspn wcspbrk",
    { string (1) } },
  { "strcpy stpcpy", "wcscpy wcpcpy",
    { string (1), measured (0, WRITES, REZZAN_REACH_COPY, 1) } },
  { "strncpy stpncpy", "wcsncpy wcpncpy",
    { string (1, 2), stored (RANGE_PADDED, 0, 2) } },
  { "strlcpy", "wcslcpy",
    { string (1), measured (0, WRITES, REZZAN_REACH_COPY, 1, 2) } },
  { "strcat", "wcscat",
    { string (1), measured (0, WRITES, REZZAN_REACH_APPEND, 1) } },
  { "strncat", "wcsncat",
    { string (1, 2), measured (0, WRITES, REZZAN_REACH_APPEND, 1, 2) } },
  { "strcmp", "wcscmp", COMPARES (REZZAN_REACH_COMPARE, none) },
  { "strncmp", "wcsncmp", COMPARES (REZZAN_REACH_COMPARE, 2) },
  { "strcasecmp", "", COMPARES (REZZAN_REACH_CASE_COMPARE, none) },
  { "strncasecmp", "", COMPARES (REZZAN_REACH_CASE_COMPARE, 2) },

  { "printf", "", {}, 1 },
  { "fprintf dprintf asprintf syslog __printf_chk", "", {}, 2 },
  { "__fprintf_chk __dprintf_chk __asprintf_chk __syslog_chk", "", {}, 3 },
  { "sprintf", "", { stored (RANGE_PRINTED, 0) }, 2 },
  { "__sprintf_chk", "", { stored (RANGE_PRINTED, 0) }, 4 },
  { "snprintf", "", { stored (RANGE_PRINTED, 0, 1) }, 3 },
  { "__snprintf_chk", "", { stored (RANGE_PRINTED, 0, 1) }, 5 },
  { "vsprintf", "", { stored (RANGE_PRINTED, 0) } },
  { "vsnprintf strftime", "swprintf vswprintf wcsftime",
    { stored (RANGE_PRINTED, 0, 1) } },
  { "scanf", "", {}, 1, true },
  { "fscanf sscanf", "", {}, 2, true },

  { "gets", "", { stored (RANGE_LINE, 0) } },
  { "fgets fgets_unlocked getcwd", "fgetws fgetws_unlocked",
    { stored (RANGE_LINE, 0) } },
  { "realpath", "", { stored (RANGE_LINE, 1) } },
  { "inet_ntop", "", { stored (RANGE_LINE, 2) } },
  { "read pread pread64 recv recvfrom readlink", "",
    { stored (RANGE_TRANSFERRED, 1, 2) } },
  { "getrandom", "", { stored (RANGE_TRANSFERRED, 0, 1) } },
  { "fread fread_unlocked", "", { stored (RANGE_TRANSFERRED, 0, 2, 1) } },
  { "__fread_chk __fread_unlocked_chk", "", { stored (RANGE_TRANSFERRED, 0, 3, 2) } },
  { "write pwrite pwrite64 send sendto", "", { counted (1, READS, 2) } },
  { "fwrite fwrite_unlocked", "", { counted (0, READS, 2, none, 1) } },

  /* These of C++ are mostly calls of `memmove' and `memset'.  */
  { "std::copy std::move", "", { between (READS), stored (RANGE_ENDED, 2) } },
  { "std::copy_n", "", { stored (RANGE_ENDED, 2) } },
  { "std::fill", "", { between (WRITES) } },
  { "std::fill_n", "", { stored (RANGE_ENDED, 0) } }
};

struct known_function
{
  const function_shape *shape;
  bool wide;
};

/* Return the functions in `shapes' by name.  */

std::map<std::string, known_function>
index_shapes ()
{
  std::map<std::string, known_function> index;
  for (const function_shape &shape : shapes)
    for (bool wide : { false, true })
      for (const std::string &name : split (wide ? shape.wide_names : shape.names, ' '))
	{
	  index[name] = { &shape, wide };
	  index.insert ({ "__" + name + "_chk", { &shape, wide } });
	}
  return index;
}

/* Return what CALL calls, or null if that is not a library's function that we
   know.  The program may have its own by such a name.  */

const known_function *
find_function (gcall *call)
{
  static const std::map<std::string, known_function> index = index_shapes ();
  tree callee = gimple_call_fndecl (call);
  if (!callee || !(fndecl_built_in_p (callee) || DECL_IN_SYSTEM_HEADER (callee)))
    return NULL;
  std::string name = source_name (callee);
  if (startswith (name.c_str (), "__builtin_"))
    name.erase (0, strlen ("__builtin_"));

  tree scope = DECL_CONTEXT (callee);
  bool of_c = DECL_EXTERNAL (callee) && TREE_PUBLIC (callee);
  auto found = index.find (name);
  if (found != index.end ())
    return of_c && !startswith (symbol_name (callee), "_Z") ? &found->second : NULL;
  if (scope && TREE_CODE (scope) == NAMESPACE_DECL)
    found = index.find (source_name (scope) + ("::" + name));
  return found == index.end () ? NULL : &found->second;
}

bool
scalar_p (tree type)
{
  return INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type);
}

/* Set *VALUE to the argument of CALL at INDEX, unless that is `none'.  Return
   false if the call has no such scalar.  */

bool
take_argument (gcall *call, int index, tree *value)
{
  if (index == none)
    return true;
  if ((unsigned) index >= gimple_call_num_args (call))
    return false;
  *value = gimple_call_arg (call, index);
  return scalar_p (TREE_TYPE (*value));
}

/* Return the result of CALL as a signed size, and make it have one.  */

tree
result_of (gcall *call)
{
  if (!gimple_call_lhs (call))
    {
      gimple_call_set_lhs (call, make_ssa_name (gimple_call_return_type (call)));
      update_stmt (call);
    }
  return fold_convert (ssizetype, gimple_call_lhs (call));
}

/* Return SIZE if CODE holds between the signed sizes A and B, and otherwise 0.  This
   must not need a branch.  */

tree
size_if (tree size, tree_code code, tree a, tree b)
{
  tree holds = fold_build2 (code, boolean_type_node, a, fold_convert (ssizetype, b));
  return size_binop (MULT_EXPR, fold_convert (sizetype, holds),
		     fold_convert (sizetype, size));
}

} // anonymous namespace

tree
call_range::requested_size () const
{
  if (rule != RANGE_COUNTED && rule != RANGE_FILLED && rule != RANGE_TRANSFERRED)
    return NULL_TREE;
  return size_binop (MULT_EXPR, fold_convert (sizetype, limit),
		     fold_convert (sizetype, unit));
}

tree
call_range::size (emitter &out) const
{
  tree most = limit ? fold_convert (sizetype, limit) : TYPE_MAX_VALUE (sizetype);
  auto measure = [&] (unsigned how, tree operand, tree items)
    {
      how |= integer_onep (unit) ? 0 : REZZAN_REACH_WIDE;
      return fold_convert (sizetype,
			   out.call (RUNTIME_REACH,
				     { size_int (how), pointer (),
				       operand ? operand : size_zero_node, items }));
    };

  tree items = most;
  switch (rule)
    {
    case RANGE_MEASURED:
      items = measure (reach, other, most);
      break;
    case RANGE_BETWEEN:
      items = size_binop (MINUS_EXPR, fold_convert (sizetype, other),
			  fold_convert (sizetype, pointer ()));
      break;
    case RANGE_TRANSFERRED:
      items = size_if (result_of (call), GT_EXPR, result_of (call), size_zero_node);
      break;
    case RANGE_PRINTED:
      items = size_if (size_binop (PLUS_EXPR, fold_convert (sizetype, result_of (call)),
				   size_one_node),
		       GE_EXPR, result_of (call), size_zero_node);
      break;
    case RANGE_ENDED:
      items = size_binop (MINUS_EXPR, fold_convert (sizetype, result_of (call)),
			  fold_convert (sizetype, pointer ()));
      break;
    case RANGE_LINE:
      items = measure (REZZAN_REACH_STRING, NULL_TREE,
		       size_if (most, NE_EXPR, result_of (call), size_zero_node));
      break;
    case RANGE_SCANNED:
      items = measure (REZZAN_REACH_STRING, NULL_TREE,
		       size_if (most, GT_EXPR, result_of (call), other));
      break;
    default:
      break;
    }
  if (limit && after_call_p ())
    items = size_binop (MIN_EXPR, items, most);
  return size_binop (MULT_EXPR, items, fold_convert (sizetype, unit));
}

bool
library_call_p (gcall *call)
{
  return find_function (call);
}

std::vector<call_range>
ranges_of (gcall *call)
{
  std::vector<call_range> ranges;
  const known_function *function = find_function (call);
  if (!function)
    return ranges;

  const function_shape &shape = *function->shape;
  if (shape.format)
    add_format_ranges (call, shape.format - 1, shape.scans, ranges);
  for (const range_shape &part : shape.ranges)
    {
      call_range range = { call, (unsigned) part.argument, part.write, part.rule,
			   part.reach, size_int (function->wide ? sizeof (wchar_t) : 1),
			   NULL_TREE, NULL_TREE };
      tree pointer = NULL_TREE;
      if (part.rule != RANGE_NONE && take_argument (call, part.argument, &pointer)
	  && POINTER_TYPE_P (TREE_TYPE (pointer))
	  && (!range.after_call_p () || scalar_p (gimple_call_return_type (call)))
	  && take_argument (call, part.limit, &range.limit)
	  && take_argument (call, part.other, &range.other)
	  && take_argument (call, part.unit, &range.unit))
	ranges.push_back (range);
    }
  return ranges;
}
