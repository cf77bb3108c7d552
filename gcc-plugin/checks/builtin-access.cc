/* The memory that built-in functions touch when GCC expands them inline.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "common/runtime.h"
#include "checks/builtin-access.h"
#include "checks/overlap.h"

namespace {

/* A longer range is checked more cheaply by the library function.  */
const unsigned max_inline_size = 128;

/* Return CALL's built-in function, or BUILT_IN_NONE.  */

built_in_function
builtin_code (const gcall *call)
{
  return (gimple_call_builtin_p (call, BUILT_IN_NORMAL)
	  ? DECL_FUNCTION_CODE (gimple_call_fndecl (call)) : BUILT_IN_NONE);
}

/* Return the name of CALL's function if it is an atomic built-in.  */

const char *
atomic_name (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  if (!callee || !fndecl_built_in_p (callee, BUILT_IN_NORMAL))
    return NULL;
  const char *name = IDENTIFIER_POINTER (DECL_NAME (callee));
  return (startswith (name, "__atomic_") || startswith (name, "__sync_")
	  ? name : NULL);
}

/* If CALL is to an internal function for an atomic operation, set *SIZE
   to its width and return its pointer.  */

tree
internal_atomic (const gcall *call, HOST_WIDE_INT *size)
{
  if (!gimple_call_internal_p (call))
    return NULL_TREE;
  switch (gimple_call_internal_fn (call))
    {
    case IFN_ATOMIC_COMPARE_EXCHANGE:
      *size = tree_to_shwi (gimple_call_arg (call, 3)) & 0xff;
      return gimple_call_arg (call, 0);

    case IFN_ATOMIC_BIT_TEST_AND_SET:
    case IFN_ATOMIC_BIT_TEST_AND_COMPLEMENT:
    case IFN_ATOMIC_BIT_TEST_AND_RESET:
      *size = int_size_in_bytes (TREE_TYPE (gimple_call_arg (call, 2)));
      return gimple_call_arg (call, 0);

    case IFN_ATOMIC_ADD_FETCH_CMP_0:
    case IFN_ATOMIC_SUB_FETCH_CMP_0:
    case IFN_ATOMIC_AND_FETCH_CMP_0:
    case IFN_ATOMIC_OR_FETCH_CMP_0:
    case IFN_ATOMIC_XOR_FETCH_CMP_0:
      *size = int_size_in_bytes (TREE_TYPE (gimple_call_arg (call, 0)));
      return gimple_call_arg (call, 1);

    default:
      return NULL_TREE;
    }
}

/* Append to ACCESSES the ranges of CALL, to the atomic built-in NAME.  */

void
add_atomic (gcall *call, const char *name, std::vector<memory_access> &accesses)
{
  /* Most carry their size in their name, and the generic ones take it as
     their first argument.  */
  HOST_WIDE_INT size = atoi (strrchr (name, '_') + 1);
  unsigned first = 0;
  switch (DECL_FUNCTION_CODE (gimple_call_fndecl (call)))
    {
    case BUILT_IN_ATOMIC_TEST_AND_SET:
    case BUILT_IN_ATOMIC_CLEAR:
      size = 1;
      break;

    case BUILT_IN_ATOMIC_LOAD:
    case BUILT_IN_ATOMIC_STORE:
    case BUILT_IN_ATOMIC_EXCHANGE:
    case BUILT_IN_ATOMIC_COMPARE_EXCHANGE:
      if (tree_fits_shwi_p (gimple_call_arg (call, 0)))
	size = tree_to_shwi (gimple_call_arg (call, 0));
      first = 1;
      break;

    default:
      break;
    }
  if (size <= 0)
    return;

  unsigned align = first ? 1 : size;
  accesses.push_back (pointer_access (call, gimple_call_arg (call, first), size,
				      align, !strstr (name, "_load")));
  if (strstr (name, "_compare_exchange"))
    accesses.push_back (pointer_access (call, gimple_call_arg (call, first + 1),
					size, align, false));
}

/* If CALL is to a memory function that may be expanded inline, return the
   size of its ranges, and otherwise 0.  */

HOST_WIDE_INT
inline_size (const gcall *call)
{
  switch (builtin_code (call))
    {
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMPCPY:
      /* Only the library function looks for an overlap.  */
      if (may_overlap_p (gimple_call_arg (call, 0), gimple_call_arg (call, 1),
			 gimple_call_arg (call, 2)))
	return 0;
      break;

    case BUILT_IN_MEMMOVE:
    case BUILT_IN_MEMSET:
    case BUILT_IN_MEMCMP_EQ:
      break;

    case BUILT_IN_STRCMP_EQ:
    case BUILT_IN_STRNCMP_EQ:
      /* GCC has shown that both are in arrays that are long enough.  */
      return 1;

    default:
      return 0;
    }
  tree size = gimple_call_arg (call, 2);
  return (tree_fits_uhwi_p (size) && tree_to_uhwi (size) <= max_inline_size
	  ? tree_to_uhwi (size) : 0);
}

} // anonymous namespace

bool
atomic_call_p (const gcall *call)
{
  HOST_WIDE_INT size;
  return atomic_name (call) || internal_atomic (call, &size);
}

void
find_builtin_accesses (gcall *call, std::vector<memory_access> &accesses)
{
  HOST_WIDE_INT size;
  if (tree pointer = internal_atomic (call, &size))
    accesses.push_back (pointer_access (call, pointer, size, size, true));
  else if (const char *name = atomic_name (call))
    add_atomic (call, name, accesses);
  else if ((size = inline_size (call)) != 0)
    {
      built_in_function code = builtin_code (call);
      bool compares = (code == BUILT_IN_MEMCMP_EQ || code == BUILT_IN_STRCMP_EQ
		       || code == BUILT_IN_STRNCMP_EQ);
      if (code != BUILT_IN_MEMSET)
	accesses.push_back (pointer_access (call, gimple_call_arg (call, 1),
					    size, 1, false));
      accesses.push_back (pointer_access (call, gimple_call_arg (call, 0), size,
					  1, !compares));
    }
}

void
keep_library_call (gcall *call)
{
  /* Call what GCC would have called.  */
  built_in_function code = builtin_code (call);
  if (code == BUILT_IN_MEMCMP_EQ)
    code = BUILT_IN_MEMCMP;
  else if (code == BUILT_IN_MEMPCPY && !gimple_call_lhs (call))
    code = BUILT_IN_MEMCPY;

  switch (code)
    {
    case BUILT_IN_BCMP:
    case BUILT_IN_BCOPY:
    case BUILT_IN_BZERO:
    case BUILT_IN_MEMCMP:
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMCPY_CHK:
    case BUILT_IN_MEMMOVE:
    case BUILT_IN_MEMMOVE_CHK:
    case BUILT_IN_MEMPCPY:
    case BUILT_IN_MEMPCPY_CHK:
    case BUILT_IN_MEMSET:
    case BUILT_IN_MEMSET_CHK:
    case BUILT_IN_STPCPY:
    case BUILT_IN_STRCMP:
    case BUILT_IN_STRCPY:
    case BUILT_IN_STRLEN:
    case BUILT_IN_STRNCMP:
    case BUILT_IN_STRNCPY:
    case BUILT_IN_STRNLEN:
      if (inline_size (call) == 0 && builtin_decl_explicit (code))
	{
	  gimple_call_set_fndecl (call, library_decl (code));
	  update_stmt (call);
	}
      break;

    default:
      break;
    }
}
