/* The arrays that are members of structures, and how far each may be used.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_BOUNDS_MEMBERS_H
#define REZZAN_BOUNDS_MEMBERS_H

/* The extent of an array that ends its object, which may have been allocated
   with any number of elements.  */
const HOST_WIDE_INT open_extent = HOST_WIDE_INT_MAX;

struct member_array
{
  tree ref;			/* A COMPONENT_REF.  */
  HOST_WIDE_INT extent;		/* The bytes that may be used through it.  */

  /* A pointer to a larger type than this has been cast to mean more than the
     array.  */
  HOST_WIDE_INT largest_view;

  bool bounded_p () const { return extent != open_extent; }

  /* Return a string that names it and its type, for a report.  */
  tree name () const;
};

/* Return true if A and B are the same member, of whichever objects.  */

inline bool
same_field_p (const member_array &a, const member_array &b)
{
  return TREE_OPERAND (a.ref, 1) == TREE_OPERAND (b.ref, 1);
}

/* Remember what only the front end knows of the member that REF selects, and of
   FUNCTION.  With -flto, GCC discards that before a function is in SSA form.  */
void note_member (tree ref);
void note_function (tree function);

/* Return true if FUNCTION is a part of std::array, or one such as std::begin for
   an array.  Any pointer that it returns is made from its first argument.  */
bool std_array_function_p (tree function);

/* If REF selects an array whose bounds are checked, describe that in *MEMBER
   and return true.  */
bool find_member_array (tree ref, member_array *member);

/* Return true if MEMBER starts OFFSET bytes into a structure around it.  */
bool member_offset_p (const member_array &member, HOST_WIDE_INT offset);

/* What lies between the end of a member array and some later place.  */

struct member_span
{
  bool whole;			/* No member is cut in two.  */
  bool has_pointer;
  bool has_scalar;		/* Outside an array.  */
};

/* Describe what follows MEMBER, up to END bytes from its start.  */
member_span span_after (const member_array &member, HOST_WIDE_INT end);

/* The part of a structure from a member array on.  */

struct structure_rest
{
  HOST_WIDE_INT size;
  unsigned members;		/* How many follow the array.  */
  bool open;			/* The last of them may be of any size.  */
};

/* Describe that part of the structure that has MEMBER.  */
structure_rest rest_from (const member_array &member);

/* Return the SSA name or constant of which VALUE is a copy or a conversion.  */
tree original_value (tree value);

/* Return the size of TYPE, or 0 if that is unknown or variable.  */

inline HOST_WIDE_INT
known_size (tree type)
{
  return std::max<HOST_WIDE_INT> (int_size_in_bytes (type), 0);
}

#endif /* REZZAN_BOUNDS_MEMBERS_H */
