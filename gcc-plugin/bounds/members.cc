/* The arrays that are members of structures, and how far each may be used.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "tree-pretty-print.h"
#include "support/declarations.h"
#include "common/options.h"
#include "bounds/members.h"

namespace {

/* By DECL_UID: the words that name each member array, the members of types
   that the ignore list exempts, and the functions of std::array.  */
std::map<unsigned, std::string> names;
std::set<unsigned> exempt_fields, array_functions;

/* Return true if TYPE is an instance of the template NAME in namespace std.  */

bool
std_class_p (tree type, const char *name)
{
  if (!type || TREE_CODE (type) != RECORD_TYPE)
    return false;
  type = TYPE_MAIN_VARIANT (type);
  tree scope = TYPE_CONTEXT (type);
  return (TYPE_IDENTIFIER (type) && id_equal (TYPE_IDENTIFIER (type), name)
	  && scope && TREE_CODE (scope) == NAMESPACE_DECL
	  && strcmp (source_name (scope), "std") == 0);
}

/* Return true if FUNCTION is std::begin or its like, for an array or std::array.  */

bool
array_range_function_p (tree function)
{
  static const std::set<std::string> ends = { "begin", "cbegin", "cend", "data", "end" };
  tree scope = DECL_CONTEXT (function);
  tree parameters = TYPE_ARG_TYPES (TREE_TYPE (function));
  if (!scope || TREE_CODE (scope) != NAMESPACE_DECL
      || strcmp (source_name (scope), "std") != 0 || !ends.count (source_name (function))
      || !parameters || TREE_CODE (TREE_VALUE (parameters)) != REFERENCE_TYPE)
    return false;
  tree range = TREE_TYPE (TREE_VALUE (parameters));
  return TREE_CODE (range) == ARRAY_TYPE || std_class_p (range, "array");
}

/* Return TYPE as the source would spell it.  */

std::string
type_text (tree type)
{
  std::string dimensions;
  for (; TREE_CODE (type) == ARRAY_TYPE; type = TREE_TYPE (type))
    {
      HOST_WIDE_INT size = known_size (type), part = known_size (TREE_TYPE (type));
      dimensions += "[" + (size && part ? std::to_string (size / part) : "") + "]";
    }
  if (RECORD_OR_UNION_TYPE_P (type))
    {
      std::vector<std::string> spellings = class_names (type);
      return (spellings.empty () ? "<unnamed>" : spellings.back ()) + dimensions;
    }
  char *element = print_generic_expr_to_str (type);
  std::string text = element + dimensions;
  free (element);
  return text;
}

/* Return the offset of FIELD in bytes, or -1 if that is variable.  */

HOST_WIDE_INT
field_offset (tree field)
{
  return tree_fits_shwi_p (DECL_FIELD_OFFSET (field)) ? int_byte_position (field) : -1;
}

/* Return true if no member with any bytes follows FIELD.  */

bool
last_field_p (tree field)
{
  if (TREE_CODE (DECL_CONTEXT (field)) != RECORD_TYPE)
    return true;
  for (tree next = DECL_CHAIN (field); next; next = DECL_CHAIN (next))
    if (TREE_CODE (next) == FIELD_DECL && !DECL_PADDING_P (next)
	&& !(DECL_SIZE (next) && integer_zerop (DECL_SIZE (next))))
      return false;
  return true;
}

/* Return true if TYPE is an array declared with [1] or [0].  Programs use those
   to mark a place, whatever follows.  */

bool
placeholder_p (tree type)
{
  return (TREE_CODE (type) == ARRAY_TYPE && COMPLETE_TYPE_P (type)
	  && known_size (type) <= known_size (TREE_TYPE (type))
	  && TREE_CODE (TREE_TYPE (type)) != ARRAY_TYPE);
}

/* Return true if POINTER points to a TYPE, or to an array of those.  */

bool
points_to_p (tree pointer, tree type)
{
  return (TYPE_MAIN_VARIANT (strip_array_types (TREE_TYPE (TREE_TYPE (pointer))))
	  == TYPE_MAIN_VARIANT (type));
}

/* Return true if STMT moves a pointer to TYPE by a whole number of those.  */

bool
steps_over_p (gimple *stmt, tree type)
{
  gassign *sum = dyn_cast<gassign *> (stmt);
  HOST_WIDE_INT size = known_size (type);
  if (!sum || gimple_assign_rhs_code (sum) != POINTER_PLUS_EXPR || !size
      || !points_to_p (gimple_assign_lhs (sum), type)
      || !points_to_p (gimple_assign_rhs1 (sum), type))
    return false;

  tree step = gimple_assign_rhs2 (sum);
  if (TREE_CODE (step) == SSA_NAME)
    {
      gassign *product = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (step));
      if (!product || gimple_assign_rhs_code (product) != MULT_EXPR)
	return false;
      step = gimple_assign_rhs2 (product);
    }
  return tree_fits_shwi_p (step) && tree_to_shwi (step) % size == 0;
}

/* Return true if the source shows that others of its type lie beside OBJECT: it is
   `pointer[index]' or in a std::array, or a loop steps from one to the next.  */

bool
pointed_element_p (tree object)
{
  if (TREE_CODE (object) != MEM_REF
      || TREE_CODE (TREE_OPERAND (object, 0)) != SSA_NAME)
    return false;
  tree pointer = TREE_OPERAND (object, 0), type = TREE_TYPE (object);
  gimple *def = SSA_NAME_DEF_STMT (pointer);
  if (is_gimple_call (def))
    return (std_array_function_p (gimple_call_fndecl (def))
	    && TREE_CODE (gimple_call_return_type (as_a<gcall *> (def))) == REFERENCE_TYPE
	    && points_to_p (pointer, type));

  /* With more ways to the next one, the objects may differ in size.  */
  gphi *phi = dyn_cast<gphi *> (def);
  if (!phi || gimple_phi_num_args (phi) != 2)
    return steps_over_p (def, type);
  for (tree next : { gimple_phi_arg_def (phi, 0), gimple_phi_arg_def (phi, 1) })
    if (TREE_CODE (next) == SSA_NAME && steps_over_p (SSA_NAME_DEF_STMT (next), type))
      {
	gimple *sum = SSA_NAME_DEF_STMT (next);
	tree step = gimple_assign_rhs2 (sum);
	if (gimple_assign_rhs1 (sum) == pointer && tree_fits_shwi_p (step)
	    && tree_to_shwi (step) == known_size (type))
	  return true;
      }
  return false;
}

/* If REF is `*pointer', and the function has set that pointer to the address of an
   object of REF's type, return that object.  Otherwise return REF.  */

tree
pointed_object (tree ref)
{
  if (TREE_CODE (ref) != MEM_REF || !integer_zerop (TREE_OPERAND (ref, 1)))
    return ref;
  tree pointer = original_value (TREE_OPERAND (ref, 0));
  if (TREE_CODE (pointer) == SSA_NAME
      && gimple_assign_single_p (SSA_NAME_DEF_STMT (pointer)))
    pointer = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (pointer));
  return (TREE_CODE (pointer) == ADDR_EXPR
	  && (TYPE_MAIN_VARIANT (TREE_TYPE (TREE_OPERAND (pointer, 0)))
	      == TYPE_MAIN_VARIANT (TREE_TYPE (ref)))
	  ? TREE_OPERAND (pointer, 0) : ref);
}

/* Return the extent of the array of SIZE bytes that REF selects.  If it is last
   in a structure or union, that depends on what lies around those.  */

HOST_WIDE_INT
extent_of (tree ref, HOST_WIDE_INT size)
{
  HOST_WIDE_INT extent = size, offset = 0;
  for (; TREE_CODE (ref) == COMPONENT_REF; ref = pointed_object (TREE_OPERAND (ref, 0)))
    {
      tree field = TREE_OPERAND (ref, 1);
      if (!last_field_p (field))
	return extent;
      if (field_offset (field) < 0)
	return open_extent;
      offset += field_offset (field);

      /* Any member of a union may be used to reach all of it.  */
      if (TREE_CODE (DECL_CONTEXT (field)) != RECORD_TYPE)
	extent = std::max (extent, known_size (DECL_CONTEXT (field)) - offset);
    }

  /* If the array is all of an element, the first is the way into a matrix.  */
  if (TREE_CODE (ref) == ARRAY_REF && integer_zerop (TREE_OPERAND (ref, 1))
      && extent == known_size (TREE_TYPE (ref)))
    return open_extent;
  bool element = (TREE_CODE (ref) == ARRAY_REF
		  ? !placeholder_p (TREE_TYPE (TREE_OPERAND (ref, 0)))
		  : pointed_element_p (ref));
  return element ? extent : open_extent;
}

/* Add to SPAN the parts of an object of TYPE that lie between the offsets FROM
   and TO in it.  */

void
add_to_span (member_span &span, tree type, HOST_WIDE_INT from, HOST_WIDE_INT to)
{
  HOST_WIDE_INT size = known_size (type);
  if (to <= 0 || from >= size)
    return;
  if (TREE_CODE (type) == RECORD_TYPE)
    {
      for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
	if (TREE_CODE (field) == FIELD_DECL && !DECL_BIT_FIELD (field)
	    && field_offset (field) >= 0)
	  add_to_span (span, TREE_TYPE (field), from - field_offset (field),
		       to - field_offset (field));
      return;
    }
  span.whole &= to >= size;
  span.has_pointer |= POINTER_TYPE_P (strip_array_types (type));
  span.has_scalar |= !AGGREGATE_TYPE_P (type);
}

/* Return true if OFFSET in an object of TYPE is the start or end of that object
   or of a member of it, rather than in the middle of padding.  */

bool
boundary_p (tree type, HOST_WIDE_INT offset)
{
  HOST_WIDE_INT size = known_size (type);
  if (offset <= 0 || offset >= size || TREE_CODE (type) != RECORD_TYPE)
    return offset == 0 || offset == size;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL && field_offset (field) >= 0
	&& boundary_p (TREE_TYPE (field), offset - field_offset (field)))
      return true;
  return false;
}

} // anonymous namespace

tree
original_value (tree value)
{
  while (TREE_CODE (value) == SSA_NAME)
    {
      gimple *def = SSA_NAME_DEF_STMT (value);
      if (!(gimple_assign_cast_p (def) || gimple_assign_single_p (def))
	  || !is_gimple_val (gimple_assign_rhs1 (def))
	  || DECL_P (gimple_assign_rhs1 (def)))
	break;
      value = gimple_assign_rhs1 (def);
    }
  return value;
}

void
note_member (tree ref)
{
  tree field = TREE_OPERAND (ref, 1), type = TREE_TYPE (field);
  tree owner = TREE_TYPE (TREE_OPERAND (ref, 0));
  for (const ignore_list *list : { &unit_ignore_list (), &unit_bounds_ignore_list () })
    if (!list->empty () && list->matches (ignore_line::TYPE, class_names (owner)))
      exempt_fields.insert (DECL_UID (field));

  if (DECL_NAME (field) && !DECL_ARTIFICIAL (field)
      && (TREE_CODE (type) == ARRAY_TYPE || std_class_p (type, "array"))
      && !std_class_p (owner, "array") && !names.count (DECL_UID (field)))
    names[DECL_UID (field)] = ("'" + std::string (source_name (field))
			       + "' of type '" + type_text (type) + "' in '"
			       + type_text (owner) + "'");
}

void
note_function (tree function)
{
  if (std_class_p (DECL_CONTEXT (function), "array")
      || std_class_p (DECL_CONTEXT (function), "__array_traits")
      || array_range_function_p (function))
    array_functions.insert (DECL_UID (function));
}

bool
std_array_function_p (tree function)
{
  return function && array_functions.count (DECL_UID (function));
}

tree
member_array::name () const
{
  const std::string &text = names[DECL_UID (TREE_OPERAND (ref, 1))];
  return build_string_literal (text.size () + 1, text.c_str ());
}

bool
find_member_array (tree ref, member_array *member)
{
  if (TREE_CODE (ref) != COMPONENT_REF
      || !names.count (DECL_UID (TREE_OPERAND (ref, 1))))
    return false;
  for (tree part = ref; handled_component_p (part);
       part = pointed_object (TREE_OPERAND (part, 0)))
    if (TREE_CODE (part) == COMPONENT_REF
	&& exempt_fields.count (DECL_UID (TREE_OPERAND (part, 1))))
      return false;

  tree type = TREE_TYPE (TREE_OPERAND (ref, 1));
  if (placeholder_p (type))
    return false;
  if (HOST_WIDE_INT size = known_size (type))
    {
      HOST_WIDE_INT extent = extent_of (ref, size);
      *member = { ref, extent, extent == open_extent ? size : extent };
    }
  else if (TREE_CODE (type) == ARRAY_TYPE)
    *member = { ref, open_extent, known_size (TREE_TYPE (type)) };
  else
    return false;
  return true;
}

bool
member_offset_p (const member_array &member, HOST_WIDE_INT offset)
{
  for (tree ref = member.ref; offset > 0 && TREE_CODE (ref) == COMPONENT_REF;
       ref = TREE_OPERAND (ref, 0))
    offset -= field_offset (TREE_OPERAND (ref, 1));
  return offset == 0;
}

member_span
span_after (const member_array &member, HOST_WIDE_INT end)
{
  HOST_WIDE_INT start = 0;
  tree ref = member.ref;
  for (; TREE_CODE (ref) == COMPONENT_REF; ref = pointed_object (TREE_OPERAND (ref, 0)))
    start += field_offset (TREE_OPERAND (ref, 1));

  member_span span = { boundary_p (TREE_TYPE (ref), start + end), false, false };
  add_to_span (span, TREE_TYPE (ref), start + member.extent, start + end);
  return span;
}

structure_rest
rest_from (const member_array &member)
{
  tree field = TREE_OPERAND (member.ref, 1), owner = DECL_CONTEXT (field);
  structure_rest rest = { known_size (owner) - field_offset (field), 0, false };
  if (TREE_CODE (owner) != RECORD_TYPE || !known_size (owner))
    return rest;
  while ((field = DECL_CHAIN (field)))
    if (TREE_CODE (field) == FIELD_DECL && !DECL_PADDING_P (field))
      {
	rest.members++;
	rest.open = (!COMPLETE_TYPE_P (TREE_TYPE (field))
		     || placeholder_p (TREE_TYPE (field)));
      }
  return rest;
}
