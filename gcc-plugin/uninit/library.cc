/* Use the arguments of calls into the system's libraries.

   Those are not rebuilt, and most of their functions have no wrapper.  But they
   use nearly every scalar that they get.  The same cannot be said of another
   library, which may be a container, so its calls are left alone.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "calls.h"
#include "support/declarations.h"
#include "support/walk.h"
#include "uninit/library.h"
#include "uninit/words.h"

namespace {

/* The C library's headers that declare functions, and its folders of them.  */

const char *const libc_headers[] = {
  "/arpa/", "/bits/", "/netinet/", "/sys/", "/ctype.h", "/dirent.h", "/dlfcn.h",
  "/fcntl.h", "/fnmatch.h", "/grp.h", "/iconv.h", "/locale.h", "/malloc.h",
  "/math.h", "/netdb.h", "/pthread.h", "/pwd.h", "/regex.h", "/semaphore.h",
  "/setjmp.h", "/signal.h", "/stdio.h", "/stdlib.h", "/string.h", "/strings.h",
  "/termios.h", "/time.h", "/uchar.h", "/unistd.h", "/wchar.h", "/wctype.h"
};

/* Its functions that only copy or rearrange their last arguments, and how many
   come before those.  */

const struct
{
  const char *name;
  unsigned used;
} copying_functions[] = {
  { "htonl", 0 }, { "htons", 0 }, { "ntohl", 0 }, { "ntohs", 0 },
  { "copysign", 0 }, { "copysignf", 0 }, { "copysignl", 0 },
  { "fma", 0 }, { "fmaf", 0 }, { "fmal", 0 }, { "wmemset", 1 }
};

/* Return true if the function DECL is declared in one of libc_headers.  */

bool
from_libc_p (tree decl)
{
  const char *path = DECL_SOURCE_FILE (decl);
  return (path && DECL_IN_SYSTEM_HEADER (decl)
	  && std::any_of (std::begin (libc_headers), std::end (libc_headers),
			  [path] (const char *header) { return strstr (path, header); }));
}

/* Return true if the function DECL is in the namespace `std'.  */

bool
from_std_p (tree decl)
{
  tree outermost = NULL_TREE;
  for (tree scope = decl; scope; scope = get_containing_scope (scope))
    if (TREE_CODE (scope) == NAMESPACE_DECL && DECL_NAME (scope)
	&& !id_equal (DECL_NAME (scope), "::"))
      outermost = scope;
  return outermost && id_equal (DECL_NAME (outermost), "std");
}

/* Return true if CALL is of a built-in that a library has too.  */

bool
library_builtin_p (const gcall *call)
{
  if (!gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    return false;
  tree builtin = builtin_decl_explicit (DECL_FUNCTION_CODE (gimple_call_fndecl (call)));
  return (builtin && DECL_ASSEMBLER_NAME_SET_P (builtin)
	  && !startswith (symbol_name (builtin), "__builtin_")
	  && !startswith (symbol_name (builtin), "__atomic_")
	  && !startswith (symbol_name (builtin), "__sync_")
	  && !startswith (symbol_name (builtin), "GOMP_"));
}

/* Return true if the calls of DECL surely go to a body in this unit.  */

bool
defined_here_p (tree decl)
{
  cgraph_node *node = cgraph_node::get (decl);
  return (node && node->definition
	  && (!DECL_EXTERNAL (decl) || DECL_DISREGARD_INLINE_LIMITS (decl)));
}

/* Return true if DECL is a member of std::basic_string, which only stores the
   characters that it gets, or else searches for them by a checked call.  */

bool
string_member_p (tree decl)
{
  tree owner = DECL_CONTEXT (decl);
  return (owner && TYPE_P (owner) && TYPE_IDENTIFIER (owner)
	  && id_equal (TYPE_IDENTIFIER (owner), "basic_string"));
}

/* Return true if the function DECL takes a length.  */

bool
takes_length_p (tree decl)
{
  for (tree each = TYPE_ARG_TYPES (TREE_TYPE (decl)); each; each = TREE_CHAIN (each))
    if (TYPE_MAIN_VARIANT (TREE_VALUE (each)) == TYPE_MAIN_VARIANT (size_type_node))
      return true;
  return false;
}

/* Return true if the library's function DECL uses its argument INDEX, of TYPE.  A
   `void *' may be the caller's own, and a buffer's length may be 0; so those are
   left to the wrappers.  */

bool
used_argument_p (tree decl, unsigned index, tree type)
{
  for (const auto &copying : copying_functions)
    if (index >= copying.used && strcmp (source_name (decl), copying.name) == 0)
      return false;
  if (POINTER_TYPE_P (type))
    return !(VOID_TYPE_P (TREE_TYPE (type))
	     || (INTEGRAL_TYPE_P (TREE_TYPE (type)) && takes_length_p (decl)));
  return !(INTEGRAL_TYPE_P (type) && string_member_p (decl)
	   && TYPE_PRECISION (type) < TYPE_PRECISION (size_type_node));
}

/* Return the length, if CALL is like `memcpy' and so touches nothing when that
   is 0; or else null.  */

tree
block_length (gcall *call)
{
  if (gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    switch (DECL_FUNCTION_CODE (gimple_call_fndecl (call)))
      {
      case BUILT_IN_MEMCHR:
      case BUILT_IN_MEMCMP:
      case BUILT_IN_MEMCPY:
      case BUILT_IN_MEMCPY_CHK:
      case BUILT_IN_MEMMOVE:
      case BUILT_IN_MEMMOVE_CHK:
      case BUILT_IN_MEMPCPY:
      case BUILT_IN_MEMPCPY_CHK:
      case BUILT_IN_MEMSET:
      case BUILT_IN_MEMSET_CHK:
	return gimple_call_arg (call, 2);

      default:
	break;
      }
  return NULL_TREE;
}

/* Make OUT use the LENGTH of such a CALL, and its pointers unless that is 0.  */

void
use_block (emitter &out, gcall *call, tree length)
{
  emit_use (out, length);
  tree any = fold_build2 (NE_EXPR, boolean_type_node, length,
			  build_zero_cst (TREE_TYPE (length)));
  tree mask = fold_build1 (NEGATE_EXPR, sizetype, fold_convert (sizetype, any));
  for (unsigned i = 0; i < 2; i++)
    {
      tree argument = gimple_call_arg (call, i);
      if (TREE_CODE (argument) == SSA_NAME && POINTER_TYPE_P (TREE_TYPE (argument)))
	emit_use (out, out.value (size_binop (BIT_AND_EXPR, mask,
					      fold_convert (sizetype, argument))));
    }
}

/* Return true if CALL is of a built-in that is no library's, and reads or writes
   where its first pointer says.  */

bool
accessing_builtin_p (gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  return ((gimple_call_builtin_p (call, BUILT_IN_MD) && gimple_vuse (call))
	  || (gimple_call_builtin_p (call, BUILT_IN_NORMAL)
	      && (startswith (source_name (decl), "__atomic_")
		  || startswith (source_name (decl), "__sync_"))));
}

/* Return the character that CALL prints, if it is one of `printf ("%c", c)' or
   the like, which GCC may yet turn into a function with no wrapper; or null.  */

tree
printed_character (gcall *call)
{
  unsigned count = gimple_call_num_args (call);
  const char *format = count >= 2 ? c_getstr (gimple_call_arg (call, count - 2)) : NULL;
  return (format && strcmp (format, "%c") == 0 && gimple_call_builtin_p (call)
	  ? gimple_call_arg (call, count - 1) : NULL_TREE);
}

} // anonymous namespace

bool
libc_call_p (const gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  return (decl && !from_std_p (decl)
	  && (DECL_EXTERNAL (decl) || !defined_here_p (decl))
	  && (library_builtin_p (call) || from_libc_p (decl)));
}

void
use_library_arguments (emitter &out, comparisons &compared, gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  unsigned count = gimple_call_num_args (call);
  if (!decl || count == 0)
    return;

  if (tree length = block_length (call))
    {
      compared.use_witness (out, length);
      use_block (out, call, length);
    }
  else if (tree character = printed_character (call))
    emit_use (out, character);
  else if (gimple_alloca_call_p (call)
	   || (accessing_builtin_p (call)
	       && POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, 0)))))
    compared.use_outcome (out, gimple_call_arg (call, 0));
  else if (!defined_here_p (decl) && (libc_call_p (call) || from_std_p (decl)))
    {
      /* Nothing says that a function reads its trailing arguments.  */
      tree parameter = TYPE_ARG_TYPES (TREE_TYPE (decl));
      for (unsigned i = 0; i < count && parameter && parameter != void_list_node;
	   i++, parameter = TREE_CHAIN (parameter))
	if (used_argument_p (decl, i, TREE_VALUE (parameter)))
	  compared.use_outcome (out, gimple_call_arg (call, i));
    }

  /* The wrapper uses the values that are printed.  */
  if (libc_call_p (call) && strstr (source_name (decl), "printf"))
    for (unsigned i = 0; i < count; i++)
      compared.use_witness (out, gimple_call_arg (call, i));
}

bool
hide_comparing_calls (function *fun)
{
  std::vector<gimple *> calls = find_statements (fun, [] (gimple *stmt)
    {
      return (gimple_call_builtin_p (stmt, BUILT_IN_MEMCMP)
	      || gimple_call_builtin_p (stmt, BUILT_IN_STRCMP)
	      || gimple_call_builtin_p (stmt, BUILT_IN_STRNCMP));
    });
  for (gimple *call : calls)
    {
      built_in_function code = DECL_FUNCTION_CODE (gimple_call_fndecl (call));
      gimple_call_set_fndecl (call, library_decl (code));
      update_stmt (call);
    }
  return !calls.empty ();
}
