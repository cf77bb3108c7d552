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

gasm *
build_probes (tree pointer, unsigned align, const std::vector<tree> &bytes,
	      tree label)
{
  std::string text;
  std::string target = "%l" + std::to_string (!!pointer + bytes.size ());
  asm_operands inputs;
  if (pointer)
    {
      std::string mask = std::to_string (align - 1);
      text = "test{b $" + mask + ", %b0| %b0, " + mask + "}\n\tjne " + target;
      inputs.push_back ({ "r", pointer });
    }
  for (tree byte : bytes)
    {
      std::string name = "%" + std::to_string (inputs.size ());
      text += (std::string (text.empty () ? "" : "\n\t")
	       + ".byte " REZZAN_STRING (REZZAN_PROBE_PREFIX) "; cmp{b $"
	       REZZAN_STRING (REZZAN_TAG) ", " + name + "| " + name + ", "
	       REZZAN_STRING (REZZAN_TAG) "}\n\tje " + target);
      inputs.push_back ({ "m", byte });
    }
  return build_volatile_asm (text, {}, inputs, label);
}

/* The constraint `Ts' is for an address with no segment.  */

gasm *
build_slow_path_call (tree address, unsigned access)
{
  std::string bits = std::to_string (access);
  return build_volatile_asm
    ("mov{q %%rax, -16(%%rsp)| [rsp-16], rax}\n\t"
     "lea{q %a0, %%rax| rax, %a0}\n\t"
     "call {*" REZZAN_ABI_STRING (suspect) "@GOTPCREL(%%rip)|"
     "[QWORD PTR " REZZAN_ABI_STRING (suspect) "@GOTPCREL[rip]]}\n\t"
     "test{b $" + bits + ", %%al| al, " + bits + "}",
     {}, { { "Ts", address } });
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
  return build_asm ("mov{q " REZZAN_ABI_STRING (key) "@GOTPCREL(%%rip), %0|"
		    " %0, QWORD PTR " REZZAN_ABI_STRING (key) "@GOTPCREL[rip]}",
		    { { "=r", result } }, {});
}
