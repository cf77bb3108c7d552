/* Decide which accesses are pinned during which of GCC's passes.

   AddressSanitizer adds its checks halfway through the optimizers, so it sees
   accesses that the later ones delete or merge.  Ours go in at the end.  To
   see as much, each access that may be bad is pinned from ASan's place on,
   except while the loop optimizers improve it without losing it.

   Before that place, ASan's marks of scopes happen to keep many accesses.  So
   there such accesses are pinned during the passes that would delete or merge
   them, and are free in between.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "support/gcc-compat.h"
#include "support/asm.h"
#include "support/passes.h"
#include "support/walk.h"
#include "common/emit.h"
#include "common/settings.h"
#include "checks/lines.h"
#include "checks/passes.h"
#include "checks/pin.h"

namespace {

/* What holds between passes for the current function's accesses.  GCC takes
   one function at a time from ASan's place to the end.  */

enum
{
  UNPINNED,
  PINNED,

  /* No pin may be added, as the vectorizer leaves the loads that it has
     replaced for a later pass to delete.  */
  LOOPS_RELEASED
} current_phase;

/* Call VISIT with each statement of FUN.  */

template<typename Visit>
void
for_each_statement (function *fun, Visit visit)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      visit (stmt);
}

/* Return true if STMT loads a value that nothing uses.  */

bool
unused_load_p (gimple *stmt)
{
  return (gimple_assign_load_p (stmt)
	  && TREE_CODE (gimple_assign_lhs (stmt)) == SSA_NAME
	  && has_zero_uses (gimple_assign_lhs (stmt)));
}

/* Pin FUN's accesses: in the phase UNPINNED only WHICH.  An access that has
   been shown safe by now is unpinned.

   An unused load stays as it is.  If it has no pin by now, it is not the
   program's: the vectorizer made it for a lane that was then dropped.  */

template<pin_choice which>
void
pin (function *fun)
{
  if (current_phase != LOOPS_RELEASED)
    for_each_statement (fun, [] (gimple *stmt)
      {
	if (current_phase == UNPINNED)
	  pin_accesses (stmt, which);
	else if (!unused_load_p (stmt))
	  pin_accesses (stmt, PIN_ALL);
      });
}

/* Undo `pin', in the phase UNPINNED.  */

void
unpin (function *fun)
{
  if (current_phase == UNPINNED)
    for_each_statement (fun, unpin_accesses);
}

/* Likewise with the calls, or for the calls of `memset' alone.  */

void
pin_with_calls (function *fun)
{
  pin<PIN_STORES> (fun);
  for_each_statement (fun, pin_call);
}

void
pin_memsets (function *fun)
{
  for_each_statement (fun, [] (gimple *stmt)
    {
      if (gimple_call_builtin_p (stmt, BUILT_IN_MEMSET))
	pin_call (stmt);
    });
}

void
unpin_with_calls (function *fun)
{
  unpin_calls (fun);
  unpin (fun);
}

/* Undo `pin', after a pass that has analyzed FUN's pointers meanwhile.  A local
   that seemed to escape would rule out tail calls.  */

void
unpin_and_analyze (function *fun)
{
  unpin (fun);
  if (gcc_distrusts_volatile_loads)
    compute_may_aliases ();
}

/* Pin FUN's accesses until further notice.  */

void
start_pinning (function *fun)
{
  current_phase = PINNED;
  for_each_statement (fun, [] (gimple *stmt) { pin_accesses (stmt, PIN_ALL); });
}

/* Unpin those that will stay without a pin, and undo that.  */

void
suspend_pinning (function *fun)
{
  for_each_statement (fun, [] (gimple *stmt)
    {
      if (!unused_load_p (stmt))
	unpin_accesses (stmt);
    });
}

void
resume_pinning (function *fun)
{
  current_phase = PINNED;
  pin<PIN_ALL> (fun);
}

/* Unpin all, for good.  */

void
stop_pinning (function *fun)
{
  current_phase = UNPINNED;
  unpin (fun);
}

/* Return true if STMT is on the line of *FIRST, or is the first.  */

bool
same_line_p (gimple *stmt, gimple **first)
{
  if (!*first)
    *first = stmt;
  return gimple_lineno (stmt) == gimple_lineno (*first);
}

/* Return true if STORE stores just what was loaded on another line.  */

bool
copies_across_lines_p (gimple *store)
{
  tree value = gimple_assign_rhs1 (store);
  if (TREE_CODE (value) != SSA_NAME)
    return false;
  gimple *load = SSA_NAME_DEF_STMT (value);
  return (gimple_assign_load_p (load) && pinned_p (gimple_assign_rhs1 (load))
	  && gimple_bb (load)->loop_father == gimple_bb (store)->loop_father
	  && gimple_lineno (load) != gimple_lineno (store));
}

/* Return true if LOOP may be vectorized or become a library call.  That would
   drop a load whose value is unused, and would give all the loads one line,
   and likewise the stores.  A call of `memcpy' has one line for both.  */

bool
may_transform_p (class loop *loop)
{
  gimple *load = NULL, *store = NULL;
  std::vector<basic_block> body (loop->num_nodes);
  get_loop_body_with_size (loop, body.data (), body.size ());
  for (basic_block bb : body)
    for (gimple *stmt : statements (bb))
      {
	if (!gimple_assign_single_p (stmt))
	  continue;
	if (pinned_p (gimple_assign_lhs (stmt))
	    && (!same_line_p (stmt, &store) || copies_across_lines_p (stmt)))
	  return false;
	if (pinned_p (gimple_assign_rhs1 (stmt))
	    && (!same_line_p (stmt, &load) || unused_load_p (stmt)))
	  return false;
      }
  return true;
}

/* Unpin the accesses in those loops of FUN that may be transformed.  */

void
release_loops (function *fun)
{
  current_phase = LOOPS_RELEASED;
  std::set<class loop *> released;

  /* The vectorizer takes a loop with at most one level of loops in it.  */
  for (class loop *loop : loops_list (fun, 0))
    if ((!loop->inner || !loop->inner->inner) && may_transform_p (loop))
      released.insert (loop);
  for_each_statement (fun, [&] (gimple *stmt)
    {
      if (released.count (gimple_bb (stmt)->loop_father))
	unpin_accesses (stmt);
    });
}

/* For a value that is used after a loop, the vectorizer takes a lane out of the last
   turn's vector.  That use could then sink to some of the paths, where it would not
   count as the loop's (see used-bytes.h).  So give each in FUN a use that stays.  */

void
pin_last_values (function *fun)
{
  auto last_value_p = [] (gimple *stmt)
    {
      if (!is_gimple_assign (stmt) || gimple_assign_rhs_code (stmt) != BIT_FIELD_REF)
	return false;
      tree vector = TREE_OPERAND (gimple_assign_rhs1 (stmt), 0);
      tree lane = gimple_assign_lhs (stmt);
      basic_block bb = gimple_bb (stmt);
      return (TREE_CODE (vector) == SSA_NAME && VECTOR_TYPE_P (TREE_TYPE (vector))
	      && TREE_CODE (lane) == SSA_NAME && !has_zero_uses (lane)
	      && single_pred_p (bb)
	      && single_pred_edge (bb) == single_exit (single_pred (bb)->loop_father));
    };
  for (gimple *stmt : find_statements (fun, last_value_p))
    {
      emitter out (gimple_location (stmt));
      out.add (build_volatile_asm ("", {}, { { "X", gimple_assign_lhs (stmt) } }));
      out.insert_after (stmt);
    }
}

/* A pass that calls a function.  */

class pass_pin : public gimple_opt_pass
{
public:
  pass_pin (gcc::context *context, void (*action) (function *))
    : gimple_opt_pass (gimple_pass_data ("*rezzan_pin"), context),
      m_action (action) {}

  opt_pass *clone () final override { return new pass_pin (m_ctxt, m_action); }

  bool gate (function *fun) final override
  {
    return optimize && enabled_p (fun->decl, SETTING_CHECKS);
  }

  unsigned int execute (function *fun) final override
  {
    m_action (fun);
    return 0;
  }

private:
  void (*m_action) (function *);
};

} // anonymous namespace

void
register_pins (const char *plugin)
{
  auto before = [plugin] (const char *pass, void (*action) (function *))
    { add_pass (plugin, new pass_pin (g, action), PASS_POS_INSERT_BEFORE, EACH, pass); };
  auto after = [plugin] (const char *pass, void (*action) (function *))
    { add_pass (plugin, new pass_pin (g, action), PASS_POS_INSERT_AFTER, EACH, pass); };

  before ("dse", pin_with_calls);
  after ("dse", unpin_with_calls);
  for (const char *pass : { "dce", "cddce", "cselim" })
    {
      before (pass, pin<PIN_STORES>);
      after (pass, unpin);
    }

  /* It moves a load below the test of its bounds that came too late.  */
  before ("sink", pin<PIN_ALL>);
  after ("sink", unpin);

  /* These take any element of an array that was cleared to be zero, and any
     index into an array of one element to be zero.  */
  for (const char *pass : { "fre", "dom", "esra", "sra" })
    {
      before (pass, pin<PIN_LOCAL_LOADS>);
      after (pass, unpin);
    }
  before ("pre", pin<PIN_LOCAL_LOADS>);
  after ("pre", unpin_and_analyze);

  /* It drops a `memset' that clears a block from `calloc', of whatever size.  */
  before ("strlen", pin_memsets);
  after ("strlen", unpin_with_calls);

  /* These replace loads before they are pinned, and lose their lines.  */
  before ("bswap", note_loads);
  after ("bswap", locate_merged_loads);
  before ("pre", note_loads);
  after ("pre", locate_moved_loads);

  before ("asan", start_pinning);
  before ("ldist", release_loops);
  after ("vect", resume_pinning);
  after ("vect", pin_last_values);
  before ("ivopts", suspend_pinning);
  after ("ivopts", resume_pinning);
  before ("sanopt", stop_pinning);
}
