/* Build, insert and remove GIMPLE statements.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_EMIT_H
#define REZZAN_EMIT_H

#include "common/runtime.h"

/* Statements that are gathered, and then inserted in one place.  */

class emitter
{
public:
  explicit emitter (location_t location) : m_location (location) {}

  void add (gimple *stmt);

  /* Return a GIMPLE value for EXPR.  */
  tree value (tree expr);

  /* Call CALLEE with ARGUMENTS, and return its result if it has one.  */
  tree call (tree callee, std::initializer_list<tree> arguments);

  tree call (runtime_function function, std::initializer_list<tree> arguments)
  {
    return call (runtime_decl (function), arguments);
  }

  /* Add the `asm' that BUILD makes for a new pointer, and return that.  */
  tree pointer_from (gasm *(*build) (tree));

  /* Return the current function's activation, as a frame's header has it.  */
  tree activation ();

  /* Load a value of TYPE from, or store VALUE at, OFFSET from BASE.  These
     accesses are volatile and alias all others.  */
  tree load (tree type, tree base, HOST_WIDE_INT offset);
  void store (tree base, HOST_WIDE_INT offset, tree value);

  /* Insert the statements, and forget them.  */
  void insert_before (gimple *stmt);
  void insert_after (gimple *stmt);
  void insert_at_start (basic_block bb);
  void insert_on (edge e);
  gimple_seq release ();

private:
  location_t m_location;
  gimple_seq m_seq = NULL;
};

/* Return a reference of TYPE, at OFFSET from BASE, that aliases all.  */
tree memory_at (tree type, tree base, HOST_WIDE_INT offset);

/* Delete STMT.  */
void remove_statement (gimple *stmt);

/* Return the TODO flags for a pass that has changed FUN's statements.  */
unsigned finish_changes (function *fun);

#endif /* REZZAN_EMIT_H */
