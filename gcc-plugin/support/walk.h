/* Walk the blocks, statements and operands of a function.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_WALK_H
#define REZZAN_WALK_H

/* The statements of a block, without its debug statements, for a range
   `for' that neither adds nor removes any.  */

class statements
{
public:
  explicit statements (basic_block bb) : m_gsi (gsi_start_nondebug_bb (bb)) {}

  statements begin () const { return *this; }
  statements end () const { return *this; }
  bool operator!= (const statements &) const { return !gsi_end_p (m_gsi); }
  gimple *operator* () const { return gsi_stmt (m_gsi); }
  void operator++ () { gsi_next_nondebug (&m_gsi); }

private:
  gimple_stmt_iterator m_gsi;
};

/* Return the statements of FUN for which WANTED_P holds.  */

template<typename Predicate>
std::vector<gimple *>
find_statements (function *fun, Predicate wanted_p)
{
  std::vector<gimple *> found;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (wanted_p (stmt))
	found.push_back (stmt);
  return found;
}

/* Return FUN's reachable blocks, each before its successors but for the
   targets of back edges.  */

inline std::vector<basic_block>
reverse_postorder (function *fun)
{
  std::vector<int> indices (n_basic_blocks_for_fn (fun));
  indices.resize (pre_and_rev_post_order_compute_fn (fun, NULL, indices.data (),
						     false));
  std::vector<basic_block> order;
  order.reserve (indices.size ());
  for (int index : indices)
    order.push_back (BASIC_BLOCK_FOR_FN (fun, index));
  return order;
}

/* Return for each block whether it is one of ROOTS, or can be reached from
   one by going FORWARD, or else backward.  */

inline std::vector<bool>
reachable_from (std::vector<basic_block> roots, bool forward)
{
  std::vector<bool> reached (last_basic_block_for_fn (cfun));
  while (!roots.empty ())
    {
      basic_block bb = roots.back ();
      roots.pop_back ();
      if (reached[bb->index])
	continue;
      reached[bb->index] = true;
      for (edge e : forward ? bb->succs : bb->preds)
	roots.push_back (forward ? e->dest : e->src);
    }
  return reached;
}

enum mention
{
  MENTION_ACCESS = 1,		/* A load or a store.  */
  MENTION_ADDRESS = 2
};

/* Call VISIT with each declaration that STMT, which may be a PHI, mentions
   in one of the ways HOW.  */

template<typename Visit>
void
for_each_mention (gimple *stmt, unsigned how, Visit visit)
{
  walk_stmt_load_store_addr_fn callback
    = [] (gimple *, tree operand, tree, void *data)
      {
	tree base = get_base_address (operand);
	if (base && DECL_P (base))
	  (*static_cast<Visit *> (data)) (base);
	return false;
      };
  auto access = how & MENTION_ACCESS ? callback : NULL;
  walk_stmt_load_store_addr_ops (stmt, &visit, access, access,
				 how & MENTION_ADDRESS ? callback : NULL);
}

/* Return the statements by which control leaves FUN in the normal way:
   its tail calls and its returns.  */

inline std::vector<gimple *>
exit_statements (function *fun)
{
  std::vector<gimple *> exits;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple *stmt : statements (bb))
      if (is_a<greturn *> (stmt)
	  || gimple_call_builtin_p (stmt, BUILT_IN_RETURN)
	  || (is_a<gcall *> (stmt) && !gimple_call_internal_p (stmt)
	      && gimple_call_tail_p (as_a<gcall *> (stmt))))
	{
	  exits.push_back (stmt);
	  break;
	}
  return exits;
}

#endif /* REZZAN_WALK_H */
