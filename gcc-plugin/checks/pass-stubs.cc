/* Move the cold blocks of checks next to their filters.

   GCC puts such a block at the end of the function, so that each jump to it and
   back takes five or six bytes.  Within reach of a short jump they take two, which
   nearly halves a check.  A block can go only into a gap, after an instruction
   that does not fall through, so no jump is added or changed.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "rtl.h"
#include "memmodel.h"
#include "emit-rtl.h"
#include "cfgrtl.h"
#include "support/passes.h"
#include "x86_64/instructions.h"
#include "checks/passes.h"

/* Not every distribution of GCC installs insn-attr.h, which declares this.  */
extern int get_attr_min_length (rtx_insn *);

namespace {

/* Blocks that follow each other and have a gap on both sides.  */

struct run
{
  basic_block first, last;
};

/* Return the text of INSN if it is an `asm' with operands, or else null.  */

const char *
asm_text (const rtx_insn *insn)
{
  rtx operands = NONDEBUG_INSN_P (insn) ? extract_asm_operands (PATTERN (insn)) : NULL;
  return operands ? ASM_OPERANDS_TEMPLATE (operands) : NULL;
}

/* Return true if BB ends with probes.  */

bool
filter_p (basic_block bb)
{
  const char *text = bb->index < NUM_FIXED_BLOCKS ? NULL : asm_text (BB_END (bb));
  return text && probes_text_p (text);
}

/* Return about how many bytes BB takes.  */

unsigned
length_of (basic_block bb)
{
  unsigned length = 0;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (const char *text = asm_text (insn))
      length += (asm_instruction_bytes
		 * (1 + std::count (text, text + strlen (text), '\n')));
    else if (NONDEBUG_INSN_P (insn))
      length += get_attr_min_length (insn);
  return length;
}

/* Return FUN's runs, in order.  */

std::vector<run>
find_runs (function *fun)
{
  std::vector<run> runs;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    if (runs.empty () || !find_fallthru_edge (runs.back ().last->succs))
      runs.push_back ({ bb, bb });
    else
      runs.back ().last = bb;
  return runs;
}

/* Return true if CANDIDATE is the cold part of a check: it is entered only from
   filters in its own section, and only at its start.  */

bool
stub_p (const run &candidate)
{
  for (basic_block bb = candidate.last; bb != candidate.first; bb = bb->prev_bb)
    if (!single_pred_p (bb) || filter_p (bb))
      return false;
  for (edge e : candidate.first->preds)
    if (!filter_p (e->src) || BB_PARTITION (e->src) != BB_PARTITION (e->dest))
      return false;
  return !filter_p (candidate.first) && !find_fallthru_edge (candidate.last->succs);
}

/* Move STUB into the gap after the block AFTER.  */

void
move_after (const run &stub, basic_block after)
{
  if (after == stub.last || after->next_bb == stub.first)
    return;
  reorder_insns_nobb (BB_HEAD (stub.first), get_last_bb_insn (stub.last),
		      get_last_bb_insn (after));
  for (basic_block bb = stub.first, next; after != stub.last; after = bb, bb = next)
    {
      next = bb->next_bb;
      unlink_block (bb);
      link_block (bb, after);
    }
}

/* The stubs that have yet to be placed, by their first block.  */
typedef std::map<basic_block, run> stub_map;

/* Move those of STUBS that the filters in HOT can reach into the gaps around it.
   Stubs are smaller than the code between their filters.  So if they keep their
   order, none is further from its filter than the first is from the gap.  */

void
place_stubs (const run &hot, stub_map &stubs)
{
  std::vector<std::pair<unsigned, run>> own;
  unsigned length = 0;
  for (basic_block bb = hot.first; bb != hot.last->next_bb; bb = bb->next_bb)
    {
      length += length_of (bb);
      for (edge e : bb->succs)
	if (stubs.count (e->dest))
	  {
	    own.push_back ({ length, stubs[e->dest] });
	    stubs.erase (e->dest);
	  }
    }

  /* Allow for the filter itself, and for errors in the lengths.  */
  const unsigned reach = short_jump_reach - 6 * asm_instruction_bytes;
  basic_block tail = hot.last;
  for (const auto &stub : own)
    {
      basic_block before = hot.first->prev_bb;
      if (length - stub.first <= reach)
	{
	  move_after (stub.second, tail);
	  tail = stub.second.last;
	}
      else if (stub.first <= reach && before->index >= NUM_FIXED_BLOCKS
	       && BB_PARTITION (before) == BB_PARTITION (hot.first))
	move_after (stub.second, before);
    }
}

const pass_data stubs_pass_data
  = { RTL_PASS, "rezzan_stubs", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0 };

class pass_stubs : public rtl_opt_pass
{
public:
  explicit pass_stubs (gcc::context *context)
    : rtl_opt_pass (stubs_pass_data, context) {}

  unsigned int
  execute (function *fun) final override
  {
    stub_map stubs;
    std::vector<run> hot;
    for (const run &found : find_runs (fun))
      if (stub_p (found))
	stubs[found.first] = found;
      else
	hot.push_back (found);

    for (auto next = hot.begin (); next != hot.end () && !stubs.empty (); ++next)
      if (!find_fallthru_edge (next->last->succs))
	place_stubs (*next, stubs);
    return 0;
  }
};

} // anonymous namespace

opt_pass *
make_pass_stubs (gcc::context *context)
{
  return new pass_stubs (context);
}
