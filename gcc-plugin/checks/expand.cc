/* Turn a planned check into code.

   A check is a filter, which jumps to a cold block if any access in its
   group may be bad, and that block, which has the runtime judge each.  In a
   loop that works through a buffer, the block first looks for the nonce itself.

   The filter tests that the base is as aligned as its type says, and then
   probes at constant offsets from it.  Where alignment is not to be expected,
   it computes `address | 3' for each end instead.  Both parts are `asm's, so
   that a probe has a form that a signal handler knows, and the call costs the
   caller no register.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "x86_64/instructions.h"
#include "common/emit.h"
#include "common/settings.h"
#include "checks/within-object.h"
#include "checks/expand.h"
#include "checks/values.h"

namespace {

typedef std::vector<HOST_WIDE_INT> offset_list;

/* Return the bits that describe ACCESS to the runtime, but for its size.  */

unsigned
access_bits (const memory_access &access)
{
  return ((access.write ? REZZAN_ACCESS_WRITE : 0)
	  | (enabled_p (cfun->decl, SETTING_WORD) ? REZZAN_ACCESS_WORD : 0));
}

/* Return the fewest of POINTS such that every other lies between two that
   are at most STEP apart.  */

offset_list
thin_out (offset_list points, HOST_WIDE_INT step)
{
  std::sort (points.begin (), points.end ());
  points.erase (std::unique (points.begin (), points.end ()), points.end ());
  offset_list kept;
  for (size_t i = 0; i < points.size (); i++)
    if (i == 0 || i + 1 == points.size ()
	|| points[i + 1] - kept.back () > step)
      kept.push_back (points[i]);
  return kept;
}

/* Return the offsets at which to probe for GROUP, if its base and index
   add up to a multiple of ALIGN.  A probe vouches for the bytes from the
   start of its word up to the next multiple of 4.  */

offset_list
probe_offsets (const check_group &group, unsigned align)
{
  HOST_WIDE_INT same_word = align - 1, same_half = MIN (align, 4) - 1;
  HOST_WIDE_INT step = narrowest_poison ();
  offset_list points;
  for (const memory_access &access : group.accesses)
    {
      HOST_WIDE_INT last = (access.end () - 1) | same_half;
      for (HOST_WIDE_INT point = access.offset | same_word; point < last;
	   point += step)
	points.push_back (point);
      points.push_back (last);
    }
  return thin_out (points, step);
}

/* Return the alignment, up to a word, that the index of ACCESS is sure
   to have.  */

unsigned
index_align (const memory_access &access)
{
  return access.index ? alignment_of (access.index, REZZAN_WORD) : REZZAN_WORD;
}

/* Return the alignment, up to a word, that the base and index of ACCESS
   are sure to have.  What GCC knows of other pointers rests on types.  */

unsigned
proven_align (const memory_access &access)
{
  if (!access.object ())
    return 1;
  return MIN (get_pointer_alignment (access.base) / BITS_PER_UNIT,
	      index_align (access));
}

/* Return the alignment on which the cheapest filter for GROUP relies.  */

unsigned
choose_align (const check_group &group)
{
  unsigned proven = proven_align (group.accesses.front ()), expected = 1;
  for (const memory_access &access : group.accesses)
    expected = MAX (expected, MIN (access.expected_align, REZZAN_WORD));

  unsigned best = proven, least = UINT_MAX;
  for (unsigned align = proven; align <= MAX (proven, expected); align *= 2)
    {
      unsigned cost = (probe_offsets (group, align).size ()
		       * (align < 4 ? computed_probe_cost : probe_cost)
		       + (align > proven ? alignment_test_cost : 0));
      if (cost < least)
	{
	  best = align;
	  least = cost;
	}
    }
  return best;
}

/* Return the byte to probe for OFFSET from ACCESS's base and index, which
   have alignment ALIGN.  Add what that takes to OUT.  */

tree
probed_byte (emitter &out, const memory_access &access, HOST_WIDE_INT offset,
	     unsigned align)
{
  if (align >= 4)
    return memory_at (char_type_node, out.value (access.address (0)), offset);
  tree byte = make_ssa_name (ptr_type_node);
  out.add (build_probed_address (byte, out.value (access.address (offset))));
  return memory_at (char_type_node, byte, 0);
}

/* Add to OUT an `asm' that probes OFFSETS from the base and index of FIRST,
   and jumps to LABEL.  It relies on the alignment ALIGN, which if TESTED it
   tests beforehand.  */

void
emit_probes (emitter &out, const memory_access &first,
	     const offset_list &offsets, unsigned align, bool tested, tree label)
{
  tree pointer = NULL_TREE;
  if (tested)
    pointer = out.value (index_align (first) >= align
			 ? first.base : first.address (0));
  std::vector<tree> bytes;
  bytes.reserve (offsets.size ());
  for (HOST_WIDE_INT offset : offsets)
    bytes.push_back (probed_byte (out, first, offset, align));
  out.add (build_probes (pointer, align, bytes, label));
}

/* Add to OUT the filter for GROUP, which jumps to LABEL.  */

void
emit_filter (emitter &out, const check_group &group, tree label)
{
  const memory_access &first = group.accesses.front ();
  unsigned align = choose_align (group);
  offset_list offsets = probe_offsets (group, align);
  for (auto next = offsets.begin (); next != offsets.end ();)
    {
      bool tested = next == offsets.begin () && align > proven_align (first);
      offset_list part (next, next + MIN (max_probes, offsets.end () - next));
      emit_probes (out, first, part, align, tested, label);
      next += part.size ();
    }
}

/* End a block after each `asm' from FIRST to LAST, with an edge to COLD.
   Return the edge on which the last falls through.  */

edge
connect_filter (gimple *first, gimple *last, basic_block cold)
{
  cold->count = profile_count::zero ();
  for (gimple_stmt_iterator gsi = gsi_for_stmt (first);;)
    {
      while (gimple_code (gsi_stmt (gsi)) != GIMPLE_ASM)
	gsi_next (&gsi);
      gimple *probes = gsi_stmt (gsi);
      edge fast = split_block (gimple_bb (probes), probes);
      edge slow = make_edge (fast->src, cold, 0);
      slow->probability = profile_probability::very_unlikely ();
      fast->probability = slow->probability.invert ();
      cold->count += slow->count ();
      if (probes == last)
	return fast;
      gsi = gsi_start_bb (fast->dest);
    }
}

/* Append to BB the call of the slow path for ACCESS.  */

void
emit_slow_path (basic_block bb, const memory_access &access)
{
  emitter out (gimple_location (access.stmt));
  unsigned bits = access_bits (access) | (access.size - 1);
  if (!access.index && TREE_CODE (access.base) == SSA_NAME
      && abs_hwi (access.offset) <= max_described_offset)
    out.add (build_slow_path_call (access.base, access.offset, bits));
  else
    out.add (build_slow_path_call (out.value (access.address (access.offset)), bits));
  gimple_stmt_iterator gsi = gsi_last_bb (bb);
  gsi_insert_seq_after (&gsi, out.release (), GSI_NEW_STMT);
}

/* If GROUP is to have a second test ahead of its slow path, return the size of the
   aligned unit in which its access must lie to pass that, and otherwise 0.  The test
   must not read where no probe has, as it would fault in place of the access.  So
   the unit is as large as the alignment for which the filter skips its probes.  */

HOST_WIDE_INT
nonce_test_unit (const check_group &group)
{
  const memory_access &access = group.accesses.front ();
  if (!group.streaming || group.accesses.size () != 1 || access.size > REZZAN_WORD
      || !pow2p_hwi (access.size))
    return 0;
  HOST_WIDE_INT align = choose_align (group), unit = MAX (align, access.size);
  return (access.offset & (align - 1)) + access.size <= unit ? unit : 0;
}

/* Make the block COLD, which is empty, go on at once if GROUP's access lies in an
   aligned UNIT, and the nonce shows that neither its word nor the next is a token.
   Return the block for the other cases.  */

basic_block
add_nonce_test (basic_block cold, const check_group &group, HOST_WIDE_INT unit)
{
  const memory_access &access = group.accesses.front ();
  HOST_WIDE_INT start = ROUND_DOWN (access.offset, (HOST_WIDE_INT) choose_align (group));
  basic_block join = single_succ (cold);
  emitter out (gimple_location (access.stmt));
  tree next = make_ssa_name (ptr_type_node), nonce = make_ssa_name (sizetype);
  out.add (build_masked_address (next, out.value (access.address (start + REZZAN_WORD)),
				 -REZZAN_WORD + unit - 1));
  out.add (build_nonce (nonce));
  out.add (build_nonce_test (next, unit, nonce, gimple_block_label (join)));
  basic_block rest = split_edge (single_succ_edge (cold));
  out.insert_at_start (cold);

  edge slow = single_succ_edge (cold);
  slow->probability = make_edge (cold, join, 0)->probability
    = profile_probability::even ();
  rest->count = slow->count ();
  return rest;
}

/* STMT's handler is about to be reached from LOAD too.  GCC lets a handler use
   the result of the statement that threw, meaningless as that is, so give the
   result a definition that precedes LOAD.  */

void
define_result_early (gimple *stmt, gimple *load)
{
  tree result = gimple_assign_lhs (stmt);
  if (TREE_CODE (result) != SSA_NAME)
    return;
  gassign *early = gimple_build_assign (NULL_TREE,
					build_zero_cst (TREE_TYPE (result)));
  create_new_def_for (result, early, gimple_assign_lhs_ptr (early));
  gimple_stmt_iterator gsi = gsi_for_stmt (load);
  gsi_insert_before (&gsi, early, GSI_SAME_STMT);
}

/* ACCESS may throw if it faults, but a check cannot.  So load its first
   byte beforehand, with the same handler.  */

void
fault_first (const memory_access &access)
{
  emitter out (gimple_location (access.stmt));
  tree byte = out.load (char_type_node, out.value (access.address (0)),
			access.offset);
  out.insert_before (access.stmt);

  gimple *load = SSA_NAME_DEF_STMT (byte);
  int pad = lookup_stmt_eh_lp (access.stmt);
  if (pad <= 0 || !stmt_could_throw_p (cfun, load))
    return;
  add_stmt_to_eh_lp (load, pad);
  define_result_early (access.stmt, load);
  edge next = split_block (gimple_bb (load), load);
  for (edge e : next->dest->succs)
    if (e->flags & EDGE_EH)
      {
	edge copy = make_edge (next->src, e->dest, EDGE_EH);
	copy->probability = profile_probability::never ();
	for (gphi_iterator i = gsi_start_phis (e->dest); !gsi_end_p (i);
	     gsi_next (&i))
	  add_phi_arg (i.phi (), PHI_ARG_DEF_FROM_EDGE (i.phi (), e), copy,
		       UNKNOWN_LOCATION);
      }
}

} // anonymous namespace

void
expand_check (const check_group &group)
{
  const memory_access &first = group.accesses.front ();
  if (first.object ())
    mark_addressable (first.object ());
  if (is_gimple_assign (first.stmt) && stmt_could_throw_p (cfun, first.stmt))
    fault_first (first);

  emitter out (gimple_location (first.stmt));
  if (first.large_p ())
    {
      out.call (RUNTIME_CHECK,
		{ first.address (first.offset),
		  first.variable_size ? first.variable_size : size_int (first.size),
		  size_int (access_bits (first)) });
      out.insert_before (first.stmt);
      return;
    }

  basic_block cold = create_empty_bb (EXIT_BLOCK_PTR_FOR_FN (cfun)->prev_bb);
  emit_filter (out, group, gimple_block_label (cold));
  gimple_seq seq = out.release ();
  gimple *start = gimple_seq_first_stmt (seq), *end = gimple_seq_last_stmt (seq);
  if (group.hoisted_from)
    {
      basic_block last = split_edge (loop_preheader_edge (group.hoisted_from));
      gimple_stmt_iterator gsi = gsi_last_bb (last);
      gsi_insert_seq_after (&gsi, seq, GSI_NEW_STMT);
    }
  else
    {
      gimple_stmt_iterator gsi = gsi_for_stmt (first.stmt);
      gsi_insert_seq_before (&gsi, seq, GSI_SAME_STMT);
    }

  edge fast = connect_filter (start, end, cold);
  make_single_succ_edge (cold, fast->dest, EDGE_FALLTHRU);
  add_bb_to_loop (cold, fast->src->loop_father);
  if (HOST_WIDE_INT unit = nonce_test_unit (group))
    cold = add_nonce_test (cold, group, unit);
  for (const memory_access &access : group.accesses)
    emit_slow_path (cold, access);
}
