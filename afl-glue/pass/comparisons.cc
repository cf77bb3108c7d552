/* Recognize the comparisons that a fuzzer's input has to pass.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "afl-pass.h"
#include "support/declarations.h"

namespace {

/* A function that compares its argument 0 with its argument SECOND.  */

struct routine
{
  const char *name;
  rezzan_afl_operands kind;
  int second;
  int size;			/* The argument that limits both, or -1.  */
};

#define MEMCMP(name) { name, REZZAN_AFL_BYTES, 1, 2 }
#define STRCMP(name) { name, REZZAN_AFL_STRINGS, 1, -1 }
#define STRNCMP(name) { name, REZZAN_AFL_STRINGS, 1, 2 }

/* std::string::compare, which libstdc++ does not inline.  */
#define STRING_COMPARE \
  "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareE"

const routine routines[] = {
  MEMCMP ("memcmp"), MEMCMP ("bcmp"), MEMCMP ("__memcmpeq"),
  MEMCMP ("CRYPTO_memcmp"), MEMCMP ("sodium_memcmp"),
  MEMCMP ("timingsafe_bcmp"), MEMCMP ("timingsafe_memcmp"),
  { "memmem", REZZAN_AFL_BYTES, 2, 3 },

  STRCMP ("strcmp"), STRCMP ("strcasecmp"), STRCMP ("strcasecmp_l"),
  STRCMP ("strcoll"), STRCMP ("strverscmp"),
  STRCMP ("strstr"), STRCMP ("strcasestr"),
  STRCMP ("g_strcmp0"), STRCMP ("g_str_equal"), STRCMP ("g_str_has_prefix"),
  STRCMP ("g_ascii_strcasecmp"), STRCMP ("OPENSSL_strcasecmp"),
  STRCMP ("xmlStrcmp"), STRCMP ("xmlStrcasecmp"), STRCMP ("xmlStrEqual"),

  STRNCMP ("strncmp"), STRNCMP ("strncasecmp"), STRNCMP ("strncasecmp_l"),
  STRNCMP ("g_ascii_strncasecmp"), STRNCMP ("OPENSSL_strncasecmp"),
  STRNCMP ("xmlStrncmp"), STRNCMP ("xmlStrncasecmp"),

  { STRING_COMPARE "PKc", REZZAN_AFL_STD_STRING, 1, -1 },
  { STRING_COMPARE "RKS4_", REZZAN_AFL_STD_STRINGS, 1, -1 },
};

/* Return the symbol that STMT calls, or null.  */

const char *
callee_symbol (const gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  return callee ? symbol_name (callee) : NULL;
}

/* Return true if VALUE is a number that input could have supplied.  */

bool
number_p (tree value)
{
  tree type = TREE_TYPE (value);
  if (SCALAR_FLOAT_TYPE_P (type))
    return TYPE_MODE (type) == SFmode || TYPE_MODE (type) == DFmode;
  return (INTEGRAL_TYPE_P (type)
	  && TREE_CODE (type) != BOOLEAN_TYPE
	  && IN_RANGE (TYPE_PRECISION (type), 2, 128));
}

} // anon namespace

/* Return true if STMT calls the function whose symbol is NAME.  */

bool
calls_p (const gimple *stmt, const char *name)
{
  const char *symbol = callee_symbol (stmt);
  return symbol && strcmp (symbol, name) == 0;
}

/* Return the comparisons of numbers that STMT makes, one for each case if
   it is a switch.  A constant comes second.  */

std::vector<comparison>
find_comparisons (gimple *stmt)
{
  std::vector<comparison> found;
  auto add = [&] (tree_code code, tree first, tree second)
    {
      if (CONSTANT_CLASS_P (first))
	{
	  std::swap (first, second);
	  code = swap_tree_comparison (code);
	}
      if (number_p (first) && !CONSTANT_CLASS_P (first))
	found.push_back ({ code, first, second });
    };

  if (gcond *cond = dyn_cast<gcond *> (stmt))
    add (gimple_cond_code (cond), gimple_cond_lhs (cond),
	 gimple_cond_rhs (cond));
  else if (gswitch *choice = dyn_cast<gswitch *> (stmt))
    for (unsigned i = 1; i < gimple_switch_num_labels (choice); i++)
      {
	tree index = gimple_switch_index (choice);
	tree label = gimple_switch_label (choice, i);
	add (EQ_EXPR, index, fold_convert (TREE_TYPE (index), CASE_LOW (label)));
	if (CASE_HIGH (label))
	  add (EQ_EXPR, index,
	       fold_convert (TREE_TYPE (index), CASE_HIGH (label)));
      }
  else if (is_gimple_assign (stmt))
    {
      tree_code code = gimple_assign_rhs_code (stmt);
      tree first = gimple_assign_rhs1 (stmt);
      if (TREE_CODE_CLASS (code) == tcc_comparison)
	add (code, first, gimple_assign_rhs2 (stmt));
      else if (code == COND_EXPR && COMPARISON_CLASS_P (first))
	add (TREE_CODE (first), TREE_OPERAND (first, 0),
	     TREE_OPERAND (first, 1));
    }
  return found;
}

/* If STMT calls `memcmp' or one of its kin, fill in *CALL and return true.
   The name decides, since -fno-builtin is common in builds for fuzzing.  */

bool
find_routine_call (gimple *stmt, routine_call *call)
{
  const char *symbol = callee_symbol (stmt);
  if (!symbol)
    return false;
  for (const routine &known : routines)
    if (strcmp (symbol, known.name) == 0
	&& (int) gimple_call_num_args (stmt) > MAX (known.second, known.size))
      {
	*call = { known.kind, gimple_call_arg (stmt, 0),
		  gimple_call_arg (stmt, known.second),
		  known.size < 0 ? NULL_TREE
				 : gimple_call_arg (stmt, known.size) };
	return (POINTER_TYPE_P (TREE_TYPE (call->first))
		&& POINTER_TYPE_P (TREE_TYPE (call->second))
		&& (!call->size || INTEGRAL_TYPE_P (TREE_TYPE (call->size))));
      }
  return false;
}
