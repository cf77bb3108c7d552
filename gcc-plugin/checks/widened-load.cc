/* Find the program's own part of a load that GCC has widened.

   GCC may load more than the source does, where that cannot fault: the gaps
   of a strided loop, say, or the rest of an aligned vector.  Whichever
   optimization does so, the program's behaviour cannot depend on the extra
   bytes.  So only the bytes whose value is used are checked, unless the load's
   type shows that the source asked for all of it.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "x86_64/target.h"
#include "checks/merged-fields.h"
#include "checks/used-bytes.h"
#include "checks/widened-load.h"

namespace {

/* Return true if GCC, rather than the source, chose the width of REF.  The
   vectors and integers that the source uses have a name, and those that the
   optimizers make up have none.  */

bool
invented_p (tree ref)
{
  tree type = TREE_TYPE (ref);
  if (TREE_CODE (ref) == BIT_FIELD_REF)
    return true;
  if (TYPE_NAME (type))
    return false;

  /* A short `memcpy' becomes a load of an integer that aliases all.  */
  return (VECTOR_TYPE_P (type)
	  || (INTEGRAL_TYPE_P (type) && !handled_component_p (ref)
	      && !TYPE_REF_CAN_ALIAS_ALL (reference_alias_ptr_type (ref))));
}

/* Append to ACCESSES enough of the runs of bytes in USED, which count from the
   start of LOAD, to find a redzone: the first, the last, and those without
   which there would be room for one in between.  The gaps are left out, as the
   program may have poisoned them.  */

void
add_runs (const memory_access &load, byte_set used,
	  std::vector<memory_access> &accesses)
{
  for (int checked = -1; used != 0;)
    {
      int start = ctz_hwi (used), size = ctz_hwi (~(used >> start));
      used &= ~byte_run (start, size);
      if (checked >= 0 && used != 0
	  && ctz_hwi (used) - checked < REZZAN_MIN_REDZONE)
	continue;
      accesses.push_back (load);
      accesses.back ().offset += start;
      accesses.back ().size = size;
      checked = start + size;
    }
}

} // anonymous namespace

void
add_load (memory_access access, tree name, std::vector<memory_access> &accesses)
{
  /* The outcome for the first field may show that the next does not exist,
     although its value is used.  merged-fields.cc checks the others.  */
  if (merged_fields_p (access.ref, name))
    {
      access.offset += MAX (first_masked_byte (name), 0);
      access.size = 1;
    }
  /* Go by the type, as a pin too can leave a reference volatile.  */
  else if (optimize && !TYPE_VOLATILE (TREE_TYPE (access.ref))
	   && access.size == int_size_in_bytes (TREE_TYPE (name))
	   && access.size <= byte_set_size)
    {
      if (invented_p (access.ref))
	return add_runs (access, used_bytes (name, true), accesses);

      /* The vectorizer also fills vectors with scalars of the source's own
	 types, and may then drop those lanes.  */
      if (!VECTOR_TYPE_P (TREE_TYPE (name)) && !has_zero_uses (name))
	return add_runs (access, used_bytes (name, false), accesses);
    }
  accesses.push_back (access);
}
