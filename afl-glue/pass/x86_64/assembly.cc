/* The machine code and data of coverage.

   Each counted edge has a guard, a word in which AFL++'s runtime stores
   the edge's index in the map.  A counter is a volatile `asm' with no
   memory operand: no sanitizer checks it, and the optimizers know that it
   leaves the program's memory alone.

   A module reaches the map through its struct rezzan_afl_links, which a
   constructor connects if the program has AFL++'s runtime.  If not, the
   guards stay zero and every edge counts in one idle byte.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/asm.h"
#include "afl-abi.h"
#include "x86_64/assembly.h"

#define LINKS REZZAN_AFL_STRING (links)

/* The attributes of the support code's sections, of which the linker keeps
   one set for each module.  */
#define SUPPORT_SECTION(name, flags, type) \
  "\t.pushsection " name ",\"" flags "G\",@" type "," LINKS ",comdat\n"

/* Whether any code in this unit refers to LINKS.  */
static bool support_needed;

/* Return an `asm' of TEXT, in AT&T syntax, that sets FIRST under
   CONSTRAINT as operand 0 and may use operand 1 as it likes.  */

static gasm *
att_asm (const std::string &text, const char *constraint, tree first)
{
  support_needed = true;
  return build_volatile_asm ("{|.att_syntax noprefix; }" + text
			     + "{|; .intel_syntax noprefix}",
			     { { constraint, first },
			       { "=r", make_ssa_name (size_type_node) } }, {});
}

void
check_target_abi ()
{
  if (!TARGET_LP64)
    fatal_error (UNKNOWN_LOCATION, "ReZZan%'s coverage needs %<-m64%>");
}

std::string
emit_guards (tree decl, unsigned count)
{
  static unsigned serial;
  std::string label = ".Lafl_guards" + std::to_string (serial++);

  fputs ("\t.pushsection __sancov_guards,", asm_out_file);
  if (tree group = DECL_COMDAT_GROUP (decl))
    {
      fputs ("\"awG\",@progbits,", asm_out_file);
      assemble_name_raw (asm_out_file, IDENTIFIER_POINTER (group));
      fputs (",comdat\n", asm_out_file);
    }
  else
    fputs ("\"aw\",@progbits\n", asm_out_file);
  fprintf (asm_out_file, "\t.balign 4\n%s:\n\t.zero %u\n\t.popsection\n",
	   label.c_str (), 4 * count);
  return label;
}

/* A count that wraps to zero is raised again, or the edge would vanish.  */

gasm *
build_counter (const std::string &guards, unsigned index)
{
  std::string guard = guards + "+" + std::to_string (4 * index);
  return att_asm ("movq " LINKS "(%%rip), %1\n\t"
		  "movl " + guard + "(%%rip), %k0\n\t"
		  "addq (%1), %0\n"
		  "1:\tincb (%0)\n\t"
		  "jz 1b",
		  "=r", make_ssa_name (size_type_node));
}

gasm *
build_logging_test (tree result)
{
  return att_asm ("movq " LINKS "+8(%%rip), %1\n\tcmpq $0, (%1)",
		  "=@ccnz", result);
}

/* The constructor's priority is 2, since AFL++ sizes the map at 3.  In a
   program that another of AFL++'s compilers has linked, our runtime is missing.
   The constructor then calls AFL++'s directly, and nothing is logged.  */

void
emit_module_support ()
{
  if (!support_needed)
    return;

  fputs ("\t.att_syntax\n"
	 "\t.weak __afl_area_ptr, __sanitizer_cov_trace_pc_guard_init\n"
	 "\t.weak " REZZAN_AFL_STRING (attach) ", " LINKS "\n"
	 "\t.hidden __start___sancov_guards, __stop___sancov_guards\n"
	 "\t.hidden " LINKS "\n"

	 SUPPORT_SECTION (".data." LINKS, "aw", "progbits")
	 "\t.balign 8\n"
	 LINKS ":\n"
	 "\t.quad .Lafl_idle_map, .Lafl_no_log\n"
	 ".Lafl_idle_map:\n\t.quad .Lafl_idle_byte\n"
	 ".Lafl_no_log:\n\t.quad 0\n"
	 ".Lafl_idle_byte:\n\t.quad 0\n"
	 "\t.popsection\n"

	 /* The section must exist even if all other guards are discarded.  */
	 SUPPORT_SECTION ("__sancov_guards", "aw", "progbits")
	 "\t.balign 4\n\t.zero 4\n"
	 "\t.popsection\n"

	 SUPPORT_SECTION (".text.startup." LINKS, "ax", "progbits")
	 ".Lafl_attach:\n"
	 "\tendbr64\n"
	 "\tleaq __start___sancov_guards(%rip), %rdi\n"
	 "\tleaq __stop___sancov_guards(%rip), %rsi\n"
	 "\tleaq " LINKS "(%rip), %rdx\n"
	 "\tmovq " REZZAN_AFL_STRING (attach) "@GOTPCREL(%rip), %rax\n"
	 "\ttestq %rax, %rax\n"
	 "\tjnz 1f\n"
	 "\tmovq __afl_area_ptr@GOTPCREL(%rip), %rcx\n"
	 "\tjrcxz 2f\n"
	 "\tmovq %rcx, (%rdx)\n"
	 "\tmovq __sanitizer_cov_trace_pc_guard_init@GOTPCREL(%rip), %rax\n"
	 "1:\tjmp *%rax\n"
	 "2:\tret\n"
	 "\t.popsection\n"

	 SUPPORT_SECTION (".init_array.00002", "aw", "init_array")
	 "\t.balign 8\n\t.quad .Lafl_attach\n"
	 "\t.popsection\n",
	 asm_out_file);
  if (ASSEMBLER_DIALECT == ASM_INTEL)
    fputs ("\t.intel_syntax noprefix\n", asm_out_file);
}
