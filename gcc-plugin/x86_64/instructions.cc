/* The `asm' statements in checked code.

   A filter looks like this:

	test	$7, %bl		# Is the base aligned, as its type says?
	jne	.Lcold
	cmpb	$TAG, 15(%rbx)	# Then this is the byte at `last | 3'.
	je	.Lcold

   Each text is given as `{AT&T|Intel}', for the sake of -masm=intel.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "rezzan-abi.h"
#include "support/asm.h"
#include "x86_64/instructions.h"

#define PROBE_PREFIX ".byte " REZZAN_STRING (REZZAN_PROBE_PREFIX) "; "
#define PROBE PROBE_PREFIX "cmp{b $"
#define LOAD_ADDRESS "lea{q %a1, %0| %0, %a1}\n\t"
#define LOAD_KEY_ADDRESS \
  "mov{q " REZZAN_ABI_STRING (key) "@GOTPCREL(%%rip), %0|" \
  " %0, QWORD PTR " REZZAN_ABI_STRING (key) "@GOTPCREL[rip]}"
#define NONCE REZZAN_STRING (REZZAN_SHARED_NONCE)

namespace {

/* Return the instruction NAME, whose AT&T form has SUFFIX, with the operands
   VALUE and REG.  */

std::string
with_constant (const std::string &name, const std::string &suffix,
	       HOST_WIDE_INT value, const std::string &reg)
{
  std::string number = std::to_string (value);
  return (name + "{" + suffix + " $" + number + ", " + reg + "| " + reg + ", "
	  + number + "}");
}

/* Return the instruction that describes ACCESS at OFFSET; see rezzan-probe.h.  It is
   given as data, or an assembler that optimizes could choose another encoding.  */

std::string
description (HOST_WIDE_INT offset, unsigned access)
{
  const std::string test_eax = ".byte 0xa9; .long ", test_al = ".byte 0xa8, ",
    cmp_al = ".byte 0x3c, ";
  int size = (access & REZZAN_ACCESS_SIZE_MASK) + 1, order = exact_log2 (size);
  if (!IN_RANGE (order, 0, REZZAN_BRIEF_SIZE_MASK) || offset % size != 0
      || !IN_RANGE (offset / size, 0, UINT8_MAX >> REZZAN_BRIEF_SHIFT))
    return test_eax + std::to_string (offset * 256 + access);
  return ((access & REZZAN_ACCESS_WORD ? test_al : cmp_al)
	  + std::to_string (offset / size << REZZAN_BRIEF_SHIFT | order
			    | (access & REZZAN_ACCESS_WRITE ? REZZAN_BRIEF_WRITE : 0)));
}

/* Return the call of the slow path for ACCESS, at OFFSET from operand 0.  The
   modifier `V' prints a register's bare name.  */

std::string
call_text (HOST_WIDE_INT offset, unsigned access)
{
  std::string entry = REZZAN_ABI_STRING (suspect_) "%V0@GOTPCREL";
  return ("call {*" + entry + "(%%rip)|[QWORD PTR " + entry + "[rip]]}\n\t"
	  + description (offset, access));
}

/* Return a statement that sets RESULT to ADDRESS, and then applies the instruction
   NAME with BITS to it.  The constraint `Ts' is for an address with no segment.  */

gasm *
build_rounding (tree result, tree address, const char *name, HOST_WIDE_INT bits)
{
  return build_asm (LOAD_ADDRESS + with_constant (name, "q", bits, "%0"),
		    { { "=r", result } }, { { "Ts", address } });
}

} // anonymous namespace

gasm *
build_probes (tree pointer, unsigned align, const std::vector<tree> &bytes,
	      tree label)
{
  std::string text;
  std::string target = "%l" + std::to_string (!!pointer + bytes.size ());
  asm_operands inputs;
  if (pointer)
    {
      text = with_constant ("test", "b", align - 1, "%b0") + "\n\tjne " + target;
      inputs.push_back ({ "r", pointer });
    }
  for (tree byte : bytes)
    {
      std::string name = "%" + std::to_string (inputs.size ());
      text += (std::string (text.empty () ? "" : "\n\t")
	       + PROBE REZZAN_STRING (REZZAN_TAG) ", " + name + "| " + name + ", "
	       REZZAN_STRING (REZZAN_TAG) "}\n\tje " + target);
      inputs.push_back ({ "m", byte });
    }
  return build_volatile_asm (text, {}, inputs, label);
}

gasm *
build_slow_path_call (tree base, HOST_WIDE_INT offset, unsigned access)
{
  return build_volatile_asm (call_text (offset, access), {}, { { "r", base } });
}

/* The constraint `Ts' is for an address with no segment.  */

gasm *
build_slow_path_call (tree address, unsigned access)
{
  return build_volatile_asm (LOAD_ADDRESS + call_text (0, access),
			     { { "=r", make_ssa_name (ptr_type_node) } },
			     { { "Ts", address } });
}

gasm *
build_probed_address (tree result, tree address)
{
  return build_rounding (result, address, "or", 3);
}

gasm *
build_masked_address (tree result, tree address, HOST_WIDE_INT mask)
{
  return build_rounding (result, address, "and", mask);
}

/* This is volatile so that it stays in its cold block, and takes no register from
   the loop around that.  */

gasm *
build_nonce (tree result)
{
  return build_volatile_asm (LOAD_KEY_ADDRESS "\n\t"
			     "movz{wl " NONCE "(%0), %k0|x %k0, WORD PTR [%0+" NONCE "]}",
			     { { "=r", result } }, {});
}

gasm *
build_nonce_test (tree next, unsigned align, tree nonce, tree label)
{
  std::string text;
  if (align > 1)
    text = with_constant ("test", "b", align - 1, "%b0") + "\n\tjne 1f\n\t";
  text += (with_constant ("test", "l", REZZAN_SAFE_READ - 1, "%k0") + "\n\t"
	   "je 1f\n\t"
	   PROBE_PREFIX "cmp{w %w1, " NONCE "-8(%0)| WORD PTR [%0+" NONCE "-8], %w1}\n\t"
	   "je 1f\n\t"
	   PROBE_PREFIX "cmp{w %w1, " NONCE "(%0)| WORD PTR [%0+" NONCE "], %w1}\n\t"
	   "jne %l2\n1:");
  return build_volatile_asm (text, {}, { { "r", next }, { "r", nonce } }, label);
}

bool
probes_text_p (const char *text)
{
  return strstr (text, PROBE);
}

gasm *
build_fill_loop (tree memory, tree end, tree chunk)
{
  std::string text
    = with_constant ("mov", "q", -int_size_in_bytes (TREE_TYPE (memory)), "%0") + "\n1:";
  for (unsigned at = 0; at < fill_loop_step; at += int_size_in_bytes (TREE_TYPE (chunk)))
    text += ("\n\t%vmovups {%3, " + std::to_string (at) + "(%2,%0)|[%2+%0+"
	     + std::to_string (at) + "], %3}");
  text += "\n\t" + with_constant ("add", "q", fill_loop_step, "%0") + "\n\tjne 1b";
  return build_volatile_asm (text, { { "=&r", make_ssa_name (sizetype) }, { "=m", memory } },
			     { { "r", end }, { "x", chunk } });
}

gasm *
build_code_address (tree result)
{
  return build_asm ("lea{q -1(%%rip), %0| %0, [rip-1]}", { { "=r", result } },
		    {});
}

/* Going through the GOT needs no copy relocation, so an object built for an
   executable can still go into a shared library if it could without us.  */

gasm *
build_key_address (tree result)
{
  return build_asm (LOAD_KEY_ADDRESS, { { "=r", result } }, {});
}
