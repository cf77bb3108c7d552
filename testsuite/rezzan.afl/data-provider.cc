/* FuzzedDataProvider splits seeded random inputs as libFuzzer's does.  The
   digest is what this program prints with the header of LLVM 19.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* { dg-do run } */
/* { dg-levels "-O1" } */
/* { dg-options "-std=c++11 -Wall -Wextra -Werror" } */
/* { dg-output "^digest a18d092b30d26a5f" } */

#include <fuzzer/FuzzedDataProvider.h>
#include <cstdio>

static uint64_t state = 1, digest;

enum class colour { red, green, blue, kMaxValue = blue };

static uint64_t
draw ()
{
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

static void
note (uint64_t value)
{
  digest = (digest ^ digest >> 29 ^ value) * 0x9e3779b97f4a7c15 + 1;
}

template <typename Piece>
static void
note_piece (const Piece &piece)
{
  note (piece.size ());
  for (auto byte : piece)
    note (byte);
}

static void
note_real (long double value)
{
  char text[64];
  std::snprintf (text, sizeof text, "%La", value);
  note_piece (std::string (text));
}

template <typename Integer>
static void
try_integer (FuzzedDataProvider &input)
{
  Integer first = draw ();
  uint64_t distance = draw ();
  Integer second = uint64_t (first) + (distance >> draw () % 64);
  note (draw () % 3 ? input.ConsumeIntegralInRange (std::min (first, second),
						    std::max (first, second))
	: input.ConsumeIntegral<Integer> ());
}

template <typename Real>
static void
try_real (FuzzedDataProvider &input)
{
  const Real most = std::numeric_limits<Real>::max ();
  const Real bounds[] = { -most, -most / 3, -7.25, 0, 0.1, most / 3 * 2, most };
  size_t first = draw () % 7, second = first + draw () % (7 - first);
  uint64_t way = draw () % 4;
  note_real (way == 0 ? input.ConsumeProbability<Real> ()
	     : way == 1 ? input.ConsumeFloatingPoint<Real> ()
	     : input.ConsumeFloatingPointInRange (bounds[first],
						  bounds[second]));
}

static void
try_one (FuzzedDataProvider &input)
{
  const int plain[] = { 2, 3, 5, 7, 11 };
  const std::array<short, 3> wrapped = { { 13, 17, 19 } };
  std::array<char, 12> buffer = {};
  size_t count = draw () % 20 ? draw () % buffer.size () : SIZE_MAX;
  switch (draw () % 24)
    {
    case 0: return try_integer<int8_t> (input);
    case 1: return try_integer<uint8_t> (input);
    case 2: return try_integer<int16_t> (input);
    case 3: return try_integer<int32_t> (input);
    case 4: return try_integer<uint32_t> (input);
    case 5: return try_integer<int64_t> (input);
    case 6: return try_integer<uint64_t> (input);
    case 7: return try_real<float> (input);
    case 8: return try_real<double> (input);
    case 9: return try_real<long double> (input);
    case 10: return note (input.ConsumeBool ());
    case 11: return note (input.ConsumeIntegral<bool> ());
    case 12: return note (int (input.ConsumeEnum<colour> ()));
    case 13: return note (input.PickValueInArray (plain));
    case 14: return note (input.PickValueInArray (wrapped));
    case 15: return note (input.PickValueInArray ({ 23, 29 }));
    case 16: return note_piece (input.ConsumeBytes<char> (count));
    case 17: return note_piece (input.ConsumeBytesWithTerminator (count, '!'));
    case 18: return note_piece (input.ConsumeBytesAsString (count));
    case 19: return note_piece (input.ConsumeRandomLengthString (count));
    case 20: return note_piece (input.ConsumeRandomLengthString ());
    case 21: return note_piece (input.ConsumeRemainingBytes<uint8_t> ());
    case 22: return note_piece (input.ConsumeRemainingBytesAsString ());
    default:
      note (input.ConsumeData (buffer.data (), count % buffer.size ()));
      return note_piece (buffer);
    }
}

int
main ()
{
  for (int round = 0; round < 20000; round++)
    {
      std::vector<uint8_t> bytes (draw () % 64);
      for (uint8_t &byte : bytes)
	byte = draw () % 5 ? draw () : '\\';
      FuzzedDataProvider input (bytes.data (), bytes.size ());
      for (int step = 0; step < 10; step++)
	{
	  try_one (input);
	  note (input.remaining_bytes ());
	}
    }
  std::printf ("digest %016llx\n", (unsigned long long) digest);
}
