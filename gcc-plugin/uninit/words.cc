/* Take values apart into the words that the runtime deals in, and back.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "uninit/words.h"

namespace {

const unsigned word_bits = 64;

/* Return the number of bits that hold a value of the scalar or vector TYPE.  */

unsigned
significant_bits (tree type)
{
  return (INTEGRAL_TYPE_P (type) || SCALAR_FLOAT_TYPE_P (type)
	  ? TYPE_PRECISION (type) : tree_to_uhwi (TYPE_SIZE (type)));
}

/* Return true if a conversion between TYPE and an integer keeps the bits.  */

bool
integer_like_p (tree type)
{
  return (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type)
	  || TREE_CODE (type) == OFFSET_TYPE);
}

/* Return an unsigned integer type of the size of TYPE, or else a vector of
   words; or null if there is neither.  */

tree
carrier_of (tree type)
{
  unsigned bits = tree_to_uhwi (TYPE_SIZE (type));
  if (!pow2p_hwi (bits) || TREE_CODE (type) == NULLPTR_TYPE)
    return NULL_TREE;
  return (bits <= 2 * word_bits ? build_nonstandard_integer_type (bits, true)
	  : build_vector_type (uint64_type_node, bits / word_bits));
}

/* Return VALUE as TYPE, with the same bits.  One of the two is a carrier.  */

tree
reinterpret (tree type, tree value)
{
  return (integer_like_p (type) && integer_like_p (TREE_TYPE (value))
	  ? fold_convert (type, value) : fold_build1 (VIEW_CONVERT_EXPR, type, value));
}

} // anonymous namespace

std::vector<tree>
split_into_words (emitter &out, tree value)
{
  tree type = TREE_TYPE (value);
  std::vector<tree> words;
  if (TREE_CODE (type) == COMPLEX_TYPE)
    {
      for (tree_code part : { REALPART_EXPR, IMAGPART_EXPR })
	for (tree word : split_into_words (out, out.value (fold_build1
							    (part, TREE_TYPE (type), value))))
	  words.push_back (word);
      return words;
    }

  tree carrier = carrier_of (type);
  if (!carrier)
    return words;
  unsigned bits = significant_bits (type);
  if (integer_like_p (type) && bits <= word_bits)
    return { out.value (fold_convert (uint64_type_node, value)) };

  tree whole = out.value (reinterpret (carrier, value));
  for (unsigned position = 0; position < bits; position += word_bits)
    {
      tree word = (VECTOR_TYPE_P (carrier)
		   ? build3 (BIT_FIELD_REF, uint64_type_node, whole,
			     bitsize_int (word_bits), bitsize_int (position))
		   : fold_build2 (RSHIFT_EXPR, carrier, whole, size_int (position)));
      word = fold_convert (uint64_type_node, word);
      if (position && bits - position < word_bits)
	word = fold_build2 (BIT_AND_EXPR, uint64_type_node, word,
			    build_low_bits_mask (uint64_type_node, bits - position));
      words.push_back (out.value (word));
    }
  return words;
}

tree
join_words (emitter &out, tree type, const std::vector<tree> &words)
{
  type = TYPE_MAIN_VARIANT (type);
  if (TREE_CODE (type) == COMPLEX_TYPE)
    {
      size_t half = words.size () / 2;
      tree real = join_words (out, TREE_TYPE (type), words);
      tree imaginary = join_words (out, TREE_TYPE (type),
				   { words.begin () + half, words.end () });
      return out.value (build2 (COMPLEX_EXPR, type, real, imaginary));
    }

  tree carrier = carrier_of (type), whole;
  if (!carrier)
    return build_zero_cst (type);
  unsigned count = CEIL (tree_to_uhwi (TYPE_SIZE (type)), word_bits);
  if (VECTOR_TYPE_P (carrier))
    {
      vec<constructor_elt, va_gc> *elements = NULL;
      for (unsigned i = 0; i < count; i++)
	CONSTRUCTOR_APPEND_ELT (elements, NULL_TREE, words[i % words.size ()]);
      whole = build_constructor (carrier, elements);
    }
  else
    {
      whole = fold_convert (carrier, words[0]);
      if (count > 1)
	whole = build2 (BIT_IOR_EXPR, carrier, whole,
			build2 (LSHIFT_EXPR, carrier,
				fold_convert (carrier, words[1 % words.size ()]),
				size_int (word_bits)));
    }
  return out.value (reinterpret (type, out.value (whole)));
}

tree
mix_words (emitter &out, tree first, tree second)
{
  tree odd = build_int_cstu (uint64_type_node, 0x5bd1e995);
  return out.value (fold_build2 (PLUS_EXPR, uint64_type_node,
				 fold_build2 (MULT_EXPR, uint64_type_node, first, odd),
				 second));
}

void
emit_use (emitter &out, tree value)
{
  if (TREE_CODE (value) == SSA_NAME)
    for (tree word : split_into_words (out, value))
      out.call (RUNTIME_USE, { word });
}
