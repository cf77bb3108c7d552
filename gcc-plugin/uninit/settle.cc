/* Give the twin the values that are to count as set.

   It is not enough for an exempt function to make no uses: the twins would take
   different paths through it.  So it settles each value as that comes in, from
   memory, a caller or a callee.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "calls.h"
#include "support/walk.h"
#include "x86_64/varying.h"
#include "uninit/comparisons.h"
#include "uninit/library.h"
#include "uninit/settle.h"
#include "uninit/words.h"

namespace {

/* Return the settled VALUE, computed by OUT.  */

tree
settled (emitter &out, tree value)
{
  std::vector<tree> words = split_into_words (out, value);
  for (tree &word : words)
    word = out.call (RUNTIME_SETTLE, { word });
  return words.empty () ? value : join_words (out, TREE_TYPE (value), words);
}

/* Make OUT settle the object REF in place.  */

void
settle_object (emitter &out, tree ref)
{
  HOST_WIDE_INT size = int_size_in_bytes (TREE_TYPE (ref));
  if (size <= 0 || is_empty_type (TREE_TYPE (ref))
      || contains_bitfld_component_ref_p (ref)
      || (VAR_P (ref) && DECL_HARD_REGISTER (ref)))
    return;
  mark_addressable (ref);
  out.call (RUNTIME_SETTLE_BYTES, { build_fold_addr_expr (ref), size_int (size) });
}

/* Settle the operand of STMT at RESULT, once it is written.  */

void
settle_result (gimple *stmt, tree *result)
{
  tree name = *result;
  if (stmt_ends_bb_p (stmt)
      && (is_a<gasm *> (stmt) || !find_fallthru_edge (gimple_bb (stmt)->succs)))
    return;

  emitter out (gimple_location (stmt));
  if (TREE_CODE (name) != SSA_NAME)
    settle_object (out, name);
  else if (!has_zero_uses (name))
    {
      *result = make_ssa_name (TREE_TYPE (name), stmt);
      update_stmt (stmt);
      out.add (gimple_build_assign (name, settled (out, *result)));
    }
  out.insert_after (stmt);
}

/* Settle the parameters of FUN that are in registers.  */

void
settle_parameters (function *fun)
{
  emitter out (DECL_SOURCE_LOCATION (fun->decl));
  for (tree decl = DECL_ARGUMENTS (fun->decl); decl; decl = DECL_CHAIN (decl))
    {
      tree name = is_gimple_reg (decl) ? ssa_default_def (fun, decl) : NULL_TREE;
      if (!name || has_zero_uses (name) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
	continue;

      /* The new statements are not yet among the name's uses.  */
      tree copy = copy_ssa_name (name);
      out.add (gimple_build_assign (copy, settled (out, name)));
      imm_use_iterator iterator;
      use_operand_p use;
      gimple *user;
      FOR_EACH_IMM_USE_STMT (user, iterator, name)
	{
	  FOR_EACH_IMM_USE_ON_STMT (use, iterator)
	    SET_USE (use, copy);
	  update_stmt (user);
	}
    }
  out.insert_on (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun)));
}

/* Keep the runtime's wrappers from using what CALL gives them.  */

void
excuse_call (gcall *call)
{
  emitter out (gimple_location (call));
  out.call (RUNTIME_EXCUSE_CALLS, { integer_one_node });
  out.insert_before (call);
  out.call (RUNTIME_EXCUSE_CALLS, { integer_minus_one_node });
  out.insert_after (call);
}

/* Settle the aggregates that CALL passes, and what it returns or copies.  */

void
settle_call (gcall *call)
{
  if (gimple_call_internal_p (call, IFN_VA_ARG) && gimple_call_lhs (call))
    settle_result (call, gimple_call_lhs_ptr (call));
  if (gimple_call_internal_p (call) || (gimple_call_flags (call) & ECF_RETURNS_TWICE))
    return;
  emitter out (gimple_location (call));
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      tree argument = gimple_call_arg (call, i), type = TREE_TYPE (argument);
      if (!AGGREGATE_TYPE_P (type) || TREE_ADDRESSABLE (type)
	  || int_size_in_bytes (type) <= 0)
	continue;
      tree copy = create_tmp_var (TYPE_MAIN_VARIANT (type));
      out.add (gimple_build_assign (copy, argument));
      settle_object (out, copy);
      gimple_call_set_arg (call, i, copy);
      update_stmt (call);
    }
  out.insert_before (call);
  if ((libc_call_p (call) || runtime_call_p (call, RUNTIME_REACH))
      && !gimple_alloca_call_p (call)
      && !(gimple_call_flags (call) & (ECF_CONST | ECF_NORETURN)))
    excuse_call (call);

  if (gimple_call_builtin_p (call, BUILT_IN_MEMCPY)
      || gimple_call_builtin_p (call, BUILT_IN_MEMMOVE))
    {
      out.call (RUNTIME_SETTLE_BYTES,
		{ gimple_call_arg (call, 0), gimple_call_arg (call, 2) });
      out.insert_after (call);
    }
  else if (gimple_call_lhs (call)
	   && (!gimple_call_builtin_p (call) || gimple_vuse (call)))
    settle_result (call, gimple_call_lhs_ptr (call));
}

/* Return true if STMT loads from memory that may be unset.  */

bool
unsure_load_p (gimple *stmt)
{
  if (!gimple_assign_load_p (stmt))
    return false;
  tree base = get_base_address (gimple_assign_rhs1 (stmt));
  return !(VAR_P (base) && TREE_READONLY (base) && is_global_var (base));
}

/* Settle each output of ASSEMBLY.  */

void
settle_outputs (gasm *assembly)
{
  for (unsigned i = 0; i < gimple_asm_noutputs (assembly); i++)
    settle_result (assembly, &TREE_VALUE (gimple_asm_output_op (assembly, i)));
}

/* Return true if STMT runs an instruction whose results vary, or calls a library
   for such a result, which that gets with no system call.  `_M_getval' is
   std::random_device's.  */

bool
varying_p (gimple *stmt)
{
  if (gasm *assembly = dyn_cast<gasm *> (stmt))
    return varying_assembly_p (gimple_asm_string (assembly));
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  if (!callee || !DECL_NAME (callee) || !DECL_EXTERNAL (callee))
    return false;
  if (fndecl_built_in_p (callee, BUILT_IN_MD))
    return varying_builtin_p (callee);
  return (DECL_IN_SYSTEM_HEADER (callee)
	  && (id_equal (DECL_NAME (callee), "sched_getcpu")
	      || id_equal (DECL_NAME (callee), "_M_getval")));
}

} // anonymous namespace

void
settle_inputs (function *fun)
{
  std::vector<gimple *> all = find_statements (fun, [] (gimple *stmt)
    { return !varying_p (stmt); });
  settle_parameters (fun);
  for (gimple *stmt : all)
    if (unsure_load_p (stmt))
      settle_result (stmt, gimple_assign_lhs_ptr (stmt));
    else if (gcall *call = dyn_cast<gcall *> (stmt))
      settle_call (call);
    else if (gasm *assembly = dyn_cast<gasm *> (stmt))
      settle_outputs (assembly);
    else if (is_a<greturn *> (stmt) && gimple_return_retval (as_a<greturn *> (stmt)))
      {
	emitter out (gimple_location (stmt));
	pass_no_witness (out, gimple_return_retval (as_a<greturn *> (stmt)));
	out.insert_before (stmt);
      }
}

void
settle_varying_results (function *fun)
{
  for (gimple *stmt : find_statements (fun, varying_p))
    {
      if (gasm *assembly = dyn_cast<gasm *> (stmt))
	{
	  settle_outputs (assembly);
	  continue;
	}

      /* A built-in may have a second result, where its argument points.  */
      if (gimple_call_builtin_p (stmt, BUILT_IN_MD) && gimple_call_num_args (stmt)
	  && POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (stmt, 0))))
	{
	  tree parameter = TREE_VALUE (TYPE_ARG_TYPES (gimple_call_fntype (stmt)));
	  emitter out (gimple_location (stmt));
	  out.call (RUNTIME_SETTLE_BYTES,
		    { gimple_call_arg (stmt, 0), TYPE_SIZE_UNIT (TREE_TYPE (parameter)) });
	  out.insert_after (stmt);
	}
      if (gimple_call_lhs (stmt))
	settle_result (stmt, gimple_call_lhs_ptr (stmt));
    }
}
