/* Check the calls of library functions that the runtime cannot wrap.

   Some have names that libraries give to their own variables, which would
   bind to a wrapper.  The others are not in libc, and a wrapper would hide
   from the linker that their library is needed.  Here the declaration tells
   which function is meant, and the call itself stays as it is.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/declarations.h"
#include "common/emit.h"
#include "checks/library-call.h"

namespace {

/* A call of NAME makes USE of its arguments from INDEX on.  SIZE is what
   enum rezzan_use says, or 0.  PARAMETERS tells the function from another
   library's of the same name, and is spelled by `parameter_letters'.  It is
   null for XDR, whose header tells.  */

struct rule
{
  const char *name;
  const char *parameters;
  rezzan_use use;
  unsigned index;
  unsigned size;
};

const rule rules[] = {
  { "err", "is.", REZZAN_USE_FORMAT, 1, 0 },
  { "warn", "s.", REZZAN_USE_FORMAT, 0, 0 },
  { "error", "iis.", REZZAN_USE_FORMAT, 2, 0 },
  { "backtrace", "pi", REZZAN_USE_BACKTRACE, 0, 0 },
  { "backtrace_symbols", "pi", REZZAN_USE_ADDRESSES, 0, 0 },
  { "ftime", "p", REZZAN_USE_FTIME, 0, 0 },
  { "glob", "sipp", REZZAN_USE_GLOB, 0, 0 },
  { "glob64", "sipp", REZZAN_USE_GLOB, 0, 0 },

  { "sincosf", "rpp", REZZAN_USE_RESULTS, 1, 4 },
  { "sincos", "rpp", REZZAN_USE_RESULTS, 1, 8 },
  { "sincosl", "rpp", REZZAN_USE_RESULTS, 1, 16 },
  { "remquof", "rrp", REZZAN_USE_RESULT, 2, 4 },
  { "remquo", "rrp", REZZAN_USE_RESULT, 2, 4 },
  { "remquol", "rrp", REZZAN_USE_RESULT, 2, 4 },
  { "lgammaf_r", "rp", REZZAN_USE_RESULT, 1, 4 },
  { "lgamma_r", "rp", REZZAN_USE_RESULT, 1, 4 },
  { "lgammal_r", "rp", REZZAN_USE_RESULT, 1, 4 },

  { "__b64_ntop", "sisi", REZZAN_USE_B64_NTOP, 0, 0 },
  { "__b64_pton", "ssi", REZZAN_USE_B64_PTON, 0, 0 },

  { "crypt", "ss", REZZAN_USE_STRINGS, 0, 0 },
  { "crypt_r", "ssp", REZZAN_USE_STRINGS, 0, 0 },

  { "xdrmem_create", NULL, REZZAN_USE_XDR_MEMORY, 0, 0 },
  { "xdrrec_create", NULL, REZZAN_USE_XDR_STREAM, 0, 0 },
  { "xdrstdio_create", NULL, REZZAN_USE_XDR_STREAM, 0, 0 },
  { "xdr_bytes", NULL, REZZAN_USE_XDR_BYTES, 0, 0 },
  { "xdr_string", NULL, REZZAN_USE_XDR_STRING, 0, 0 },
  { "xdr_wrapstring", NULL, REZZAN_USE_XDR_STRING, 0, 0 },
  { "xdr_vector", NULL, REZZAN_USE_XDR_VECTOR, 0, 0 },
  { "xdr_array", NULL, REZZAN_USE_XDR_ARRAY, 0, 0 }
};

/* Return true if FUNCTION is declared by an XDR library.  Its header is
   usually found by -I, and so is not one of the system's.  */

bool
xdr_function_p (tree function)
{
  const char *file = DECL_SOURCE_FILE (function);
  const char *found = file ? strstr (file, "/rpc/xdr.h") : NULL;
  return found && strcmp (found, "/rpc/xdr.h") == 0;
}

/* If FUNCTION is an XDR filter of a number, return the number's size, and
   otherwise 0.  */

unsigned
xdr_number_size (tree function)
{
  tree type = TREE_TYPE (function);
  if (!xdr_function_p (function) || type_num_arguments (type) != 2)
    return 0;
  tree pointer = type_argument_type (type, 2);
  if (!POINTER_TYPE_P (pointer))
    return 0;
  tree number = TREE_TYPE (pointer);
  return (INTEGRAL_TYPE_P (number) || SCALAR_FLOAT_TYPE_P (number)
	  ? int_size_in_bytes (number) : 0);
}

/* Return a letter for each parameter of the function type TYPE: `i' for an
   integer, `r' for a real, `s' for a pointer to characters, `p' for any
   other pointer, and `.' for the ellipsis.  */

std::string
parameter_letters (tree type)
{
  std::string letters;
  function_args_iterator iterator;
  tree parameter;
  FOREACH_FUNCTION_ARGS (type, parameter, iterator)
    if (POINTER_TYPE_P (parameter))
      letters += (INTEGRAL_TYPE_P (TREE_TYPE (parameter))
		  && int_size_in_bytes (TREE_TYPE (parameter)) == 1 ? 's' : 'p');
    else if (!VOID_TYPE_P (parameter))
      letters += (INTEGRAL_TYPE_P (parameter) ? 'i'
		  : SCALAR_FLOAT_TYPE_P (parameter) ? 'r' : '?');
  return stdarg_p (type) ? letters + '.' : letters;
}

/* Return true if FUNCTION is the one that CANDIDATE, which has its name, is
   meant for.  */

bool
rule_applies_p (const rule &candidate, tree function)
{
  if (!candidate.parameters)
    return xdr_function_p (function);
  tree type = TREE_TYPE (function);
  if (parameter_letters (type) != candidate.parameters)
    return false;
  if (candidate.use == REZZAN_USE_FORMAT
      && !lookup_attribute ("format", TYPE_ATTRIBUTES (type)))
    return false;

  /* Gnulib has a header of its own for libc's `error'.  */
  return (DECL_IN_SYSTEM_HEADER (function) || fndecl_built_in_p (function)
	  || id_equal (DECL_NAME (function), "error"));
}

/* Set *FOUND to the rule for FUNCTION, and return true if there is one.  */

bool
find_rule (tree function, rule *found)
{
  if (!DECL_EXTERNAL (function) || !DECL_NAME (function))
    return false;

  const char *name = symbol_name (function);
  for (const rule &candidate : rules)
    if (strcmp (name, candidate.name) == 0)
      {
	*found = candidate;
	return rule_applies_p (candidate, function);
      }
  if (!startswith (name, "xdr_"))
    return false;
  *found = { name, NULL, REZZAN_USE_XDR_NUMBER, 0, xdr_number_size (function) };
  return found->size != 0;
}

/* Return the bytes that are sure to be touched of each element that CALL
   gives to the filter that is its last argument.  */

unsigned
filtered_size (const gcall *call)
{
  tree filter = gimple_call_arg (call, gimple_call_num_args (call) - 1);
  if (TREE_CODE (filter) != ADDR_EXPR
      || TREE_CODE (TREE_OPERAND (filter, 0)) != FUNCTION_DECL)
    return 0;
  return xdr_number_size (TREE_OPERAND (filter, 0));
}

/* Add to OUT a check of USE and SIZE, with the trailing ARGUMENTS.  */

void
emit_check (emitter &out, rezzan_use use, tree size, const vec<tree> &arguments)
{
  auto_vec<tree> values;
  values.safe_push (build_int_cst (unsigned_type_node, use));
  values.safe_push (out.value (fold_convert (size_type_node, size)));
  for (tree argument : arguments)
    values.safe_push (unshare_expr (argument));
  gcall *check = gimple_build_call_vec (runtime_decl (RUNTIME_CHECK_CALL),
					values);
  gimple_call_set_nothrow (check, true);
  out.add (check);
}

} // anonymous namespace

void
check_library_call (gcall *call)
{
  tree function = gimple_call_fndecl (call);
  rule found;
  if (!function || !find_rule (function, &found))
    return;

  /* A call that does not match the prototype is not ours to understand.  */
  tree type = TREE_TYPE (function);
  unsigned count = gimple_call_num_args (call);
  if (count <= found.index || count < (unsigned) type_num_arguments (type)
      || !POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, found.index))))
    return;
  auto_vec<tree> arguments;
  for (unsigned i = found.index; i < count; i++)
    {
      arguments.safe_push (gimple_call_arg (call, i));
      if (!is_gimple_val (arguments.last ()))
	return;
    }

  if (found.use == REZZAN_USE_XDR_VECTOR || found.use == REZZAN_USE_XDR_ARRAY)
    found.size = filtered_size (call);
  emitter out (gimple_location (call));
  emit_check (out, found.use, size_int (found.size), arguments);
  out.insert_before (call);

  /* Only the call tells how long a string is that it decodes.  */
  if (found.use == REZZAN_USE_XDR_STRING && !gimple_call_must_tail_p (call))
    {
      if (!gimple_call_lhs (call))
	{
	  gimple_call_set_lhs (call, make_ssa_name (TREE_TYPE (type), call));
	  update_stmt (call);
	}
      gimple_call_set_tail (call, false);
      emit_check (out, REZZAN_USE_XDR_DECODED,
		  unshare_expr (gimple_call_lhs (call)), arguments);
      out.insert_after (call);
    }
}
