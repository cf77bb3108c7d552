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
   enum rezzan_use says, or 0.  */

struct rule
{
  const char *name;
  rezzan_use use;
  unsigned index;
  unsigned size;
};

const rule rules[] = {
  { "err", REZZAN_USE_FORMAT, 1, 0 },
  { "warn", REZZAN_USE_FORMAT, 0, 0 },
  { "error", REZZAN_USE_FORMAT, 2, 0 },
  { "backtrace", REZZAN_USE_BACKTRACE, 0, 0 },
  { "backtrace_symbols", REZZAN_USE_ADDRESSES, 0, 0 },
  { "ftime", REZZAN_USE_FTIME, 0, 0 },
  { "glob", REZZAN_USE_GLOB, 0, 0 },
  { "glob64", REZZAN_USE_GLOB, 0, 0 },

  { "sincosf", REZZAN_USE_RESULTS, 1, 4 },
  { "sincos", REZZAN_USE_RESULTS, 1, 8 },
  { "sincosl", REZZAN_USE_RESULTS, 1, 16 },
  { "remquof", REZZAN_USE_RESULT, 2, 4 },
  { "remquo", REZZAN_USE_RESULT, 2, 4 },
  { "remquol", REZZAN_USE_RESULT, 2, 4 },
  { "lgammaf_r", REZZAN_USE_RESULT, 1, 4 },
  { "lgamma_r", REZZAN_USE_RESULT, 1, 4 },
  { "lgammal_r", REZZAN_USE_RESULT, 1, 4 },

  { "__b64_ntop", REZZAN_USE_B64_NTOP, 0, 0 },
  { "__b64_pton", REZZAN_USE_B64_PTON, 0, 0 },

  { "xdrmem_create", REZZAN_USE_XDR_MEMORY, 0, 0 },
  { "xdrrec_create", REZZAN_USE_XDR_STREAM, 0, 0 },
  { "xdrstdio_create", REZZAN_USE_XDR_STREAM, 0, 0 },
  { "xdr_bytes", REZZAN_USE_XDR_BYTES, 0, 0 },
  { "xdr_string", REZZAN_USE_XDR_STRING, 0, 0 },
  { "xdr_wrapstring", REZZAN_USE_XDR_STRING, 0, 0 },
  { "xdr_vector", REZZAN_USE_XDR_VECTOR, 0, 0 },
  { "xdr_array", REZZAN_USE_XDR_ARRAY, 0, 0 }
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

/* Return true if FUNCTION is declared just as libc's `error' is, down to
   its printf format.  Gnulib's header does that.  */

bool
gnulib_error_p (tree function)
{
  tree type = TREE_TYPE (function);
  return (id_equal (DECL_NAME (function), "error")
	  && lookup_attribute ("format", TYPE_ATTRIBUTES (type))
	  && stdarg_p (type) && type_num_arguments (type) == 3
	  && type_argument_type (type, 1) == integer_type_node
	  && type_argument_type (type, 2) == integer_type_node);
}

/* Set *FOUND to the rule for FUNCTION, and return true if there is one.  */

bool
find_rule (tree function, rule *found)
{
  if (!DECL_EXTERNAL (function) || !DECL_NAME (function)
      || !(DECL_IN_SYSTEM_HEADER (function) || fndecl_built_in_p (function)
	   || xdr_function_p (function) || gnulib_error_p (function)))
    return false;

  const char *name = symbol_name (function);
  for (const rule &candidate : rules)
    if (strcmp (name, candidate.name) == 0)
      {
	*found = candidate;
	return true;
      }
  *found = { name, REZZAN_USE_XDR_NUMBER, 0, xdr_number_size (function) };
  return found->size != 0 && startswith (name, "xdr_");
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
