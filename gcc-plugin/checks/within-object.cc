/* Prove that an access stays within its variable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "checks/within-object.h"
#include "checks/values.h"

namespace {

/* Return the size of OBJECT, or -1 if this unit cannot vouch for it.  */

HOST_WIDE_INT
size_of_object (tree object)
{
  if (TREE_CODE (object) == STRING_CST)
    return int_size_in_bytes (TREE_TYPE (object));
  if (!DECL_P (object) || !DECL_SIZE_UNIT (object)
      || !tree_fits_shwi_p (DECL_SIZE_UNIT (object)))
    return -1;

  /* The definition may be smaller than this declaration claims.  */
  if (DECL_EXTERNAL (object) && !DECL_ARTIFICIAL (object))
    return -1;
  return tree_to_shwi (DECL_SIZE_UNIT (object));
}

/* Return true if the unit calls the function NAME.  */

bool
unit_calls_p (const char *name)
{
  return symtab_node::get_for_asmname (get_identifier (name));
}

/* Return true if the unit poisons ranges of its own choice.  */

bool
unit_poisons_ranges_p ()
{
  return (unit_calls_p ("rezzan_poison")
	  || unit_calls_p ("__asan_poison_memory_region"));
}

/* Return true if the unit calls a function that poisons memory.  */

bool
unit_poisons_p ()
{
  return (unit_poisons_ranges_p ()
	  || unit_calls_p ("__sanitizer_annotate_contiguous_container"));
}

} // anonymous namespace

HOST_WIDE_INT
narrowest_poison ()
{
  return unit_poisons_ranges_p () ? REZZAN_WORD : REZZAN_MIN_REDZONE;
}

bool
within_object_p (const memory_access &access)
{
  if (!access.object () || access.variable_size)
    return false;

  /* The program may have poisoned a part of the object.  Like ASan, trust a
     fixed place in a static variable.  */
  tree object = access.object ();
  if (DECL_P (object) && TREE_ADDRESSABLE (object) && !TREE_READONLY (object)
      && (access.index || auto_var_p (object)) && unit_poisons_p ())
    return false;

  bounds index = bounds_of (access.index ? access.index : size_zero_node,
			    gimple_bb (access.stmt));
  return (index.low + access.offset >= 0
	  && index.high + access.end () <= size_of_object (object));
}
