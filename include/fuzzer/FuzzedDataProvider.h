/* Split a fuzzer's input into numbers, strings and vectors.

   The names and the meaning of each byte are those of libFuzzer's header of
   this name, so a corpus serves both.  Strings and vectors come from the
   front of the input and numbers from its back, so that a change of length
   leaves the numbers alone.  When the input runs out, pieces come short and
   numbers take their least value.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_FUZZED_DATA_PROVIDER_H
#define REZZAN_FUZZED_DATA_PROVIDER_H

/* Harnesses count on getting all of these from here.  */
#include <algorithm>
#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

class FuzzedDataProvider
{
public:
  /* Hand out the SIZE bytes at DATA, which are not copied.  */
  FuzzedDataProvider (const uint8_t *data, size_t size)
    : m_front (data), m_back (data + size)
  {}

  FuzzedDataProvider (const FuzzedDataProvider &) = delete;
  FuzzedDataProvider &operator= (const FuzzedDataProvider &) = delete;

  size_t
  remaining_bytes () const
  {
    return static_cast<size_t> (m_back - m_front);
  }

  /* Copy up to COUNT bytes to BUFFER, and return how many there were.  */
  size_t
  ConsumeData (void *buffer, size_t count)
  {
    count = available (count);
    if (count)
      std::memcpy (buffer, m_front, count);
    m_front += count;
    return count;
  }

  /* A vector has no spare capacity, so an overflow of it is caught.  */

  template <typename Byte>
  std::vector<Byte>
  ConsumeBytes (size_t count)
  {
    return take_vector<Byte> (count, 0);
  }

  template <typename Byte>
  std::vector<Byte>
  ConsumeBytesWithTerminator (size_t count, Byte terminator = 0)
  {
    std::vector<Byte> bytes = take_vector<Byte> (count, 1);
    bytes.back () = terminator;
    return bytes;
  }

  template <typename Byte>
  std::vector<Byte>
  ConsumeRemainingBytes ()
  {
    return ConsumeBytes<Byte> (remaining_bytes ());
  }

  std::string
  ConsumeBytesAsString (size_t count)
  {
    std::string text (available (count), '\0');
    ConsumeData (&text[0], count);
    return text;
  }

  std::string
  ConsumeRemainingBytesAsString ()
  {
    return ConsumeBytesAsString (remaining_bytes ());
  }

  /* Return up to LIMIT characters.  Two backslashes stand for one; a
     backslash and any other byte end the string, and are dropped.  */
  std::string
  ConsumeRandomLengthString (size_t limit)
  {
    std::string text;
    while (text.size () < limit && m_front < m_back)
      {
	uint8_t byte = *m_front++;
	if (byte == '\\' && m_front < m_back && *m_front++ != '\\')
	  break;
	text.push_back (static_cast<char> (byte));
      }
    text.shrink_to_fit ();
    return text;
  }

  std::string
  ConsumeRandomLengthString ()
  {
    return ConsumeRandomLengthString (remaining_bytes ());
  }

  /* Return a number from LEAST to MOST.  It takes as many bytes as their
     difference has, the most significant first.  */
  template <typename Integer>
  Integer
  ConsumeIntegralInRange (Integer least, Integer most)
  {
    static_assert (std::is_integral<Integer>::value && sizeof (Integer) <= 8,
		   "this needs an integer type of at most 64 bits");
    require (least <= most);
    const uint64_t base = static_cast<uint64_t> (least);
    const uint64_t span = static_cast<uint64_t> (most) - base;
    uint64_t drawn = 0;
    for (uint64_t rest = span; rest && m_front < m_back; rest >>= 8)
      drawn = drawn << 8 | *--m_back;
    return static_cast<Integer> (base + (~span ? drawn % (span + 1) : drawn));
  }

  template <typename Integer>
  Integer
  ConsumeIntegral ()
  {
    typedef std::numeric_limits<Integer> limits;
    return ConsumeIntegralInRange (limits::min (), limits::max ());
  }

  bool
  ConsumeBool ()
  {
    return ConsumeIntegral<uint8_t> () % 2 != 0;
  }

  /* Return an enumerator from 0 to the one called kMaxValue.  */
  template <typename Enum>
  Enum
  ConsumeEnum ()
  {
    static_assert (std::is_enum<Enum>::value, "this needs an enumeration");
    const uint32_t last = static_cast<uint32_t> (Enum::kMaxValue);
    return static_cast<Enum> (ConsumeIntegralInRange (uint32_t (0), last));
  }

  /* Return a number from 0 to 1.  A float takes 4 bytes, other types 8.  */
  template <typename Real>
  Real
  ConsumeProbability ()
  {
    static_assert (std::is_floating_point<Real>::value,
		   "this needs a floating type");
    const uint64_t most = sizeof (Real) > 4 ? UINT64_MAX : UINT32_MAX;
    return (static_cast<Real> (ConsumeIntegralInRange (uint64_t (0), most))
	    / static_cast<Real> (most));
  }

  /* Return a number from LEAST to MOST.  If the type cannot hold their
     difference, a byte first chooses one half of the range.  */
  template <typename Real>
  Real
  ConsumeFloatingPointInRange (Real least, Real most)
  {
    require (!(least > most));
    const bool halve = (least < 0 && most > 0
			&& most > least + std::numeric_limits<Real>::max ());
    const Real width = (halve ? static_cast<Real> (most / 2.0 - least / 2.0)
			: most - least);
    const Real start = halve && ConsumeBool () ? least + width : least;
    return start + width * ConsumeProbability<Real> ();
  }

  template <typename Real>
  Real
  ConsumeFloatingPoint ()
  {
    typedef std::numeric_limits<Real> limits;
    return ConsumeFloatingPointInRange (limits::lowest (), limits::max ());
  }

  /* Return a copy of one of CHOICES.  */

  template <typename Value, size_t count>
  Value
  PickValueInArray (const Value (&choices)[count])
  {
    return choices[take_index (count)];
  }

  template <typename Value, size_t count>
  Value
  PickValueInArray (const std::array<Value, count> &choices)
  {
    return choices[take_index (count)];
  }

  template <typename Value>
  Value
  PickValueInArray (std::initializer_list<const Value> choices)
  {
    return choices.begin ()[take_index (choices.size ())];
  }

private:
  /* Stop a harness that asks for the impossible.  */
  static void
  require (bool possible)
  {
    if (!possible)
      std::abort ();
  }

  /* Return how many of WANTED bytes there are.  */
  size_t
  available (size_t wanted) const
  {
    return std::min (wanted, remaining_bytes ());
  }

  /* Return up to COUNT bytes, and then SPARE zeros.  */
  template <typename Byte>
  std::vector<Byte>
  take_vector (size_t count, size_t spare)
  {
    static_assert (sizeof (Byte) == 1, "this needs a type of one byte");
    std::vector<Byte> bytes (available (count) + spare);
    ConsumeData (bytes.data (), count);
    return bytes;
  }

  /* Return a number below COUNT.  */
  size_t
  take_index (size_t count)
  {
    require (count > 0);
    return ConsumeIntegralInRange (size_t (0), count - 1);
  }

  /* The bytes that are left.  */
  const uint8_t *m_front;
  const uint8_t *m_back;
};

#endif /* REZZAN_FUZZED_DATA_PROVIDER_H */
