/* The parts of the plugin that serves AFL++.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_AFL_PASS_H
#define REZZAN_AFL_PASS_H

#include "support/gcc-compat.h"

#include "afl-abi.h"

/* In marks.cc.  */

/* Attributes that carry compile-time choices to the late pass.  The first
   is GCC's own; no program can spell the second.  */
#define MARK_UNCOVERED "no_sanitize_coverage"
#define MARK_LOGGED "rezzan cmplog"

void mark_function (tree decl, const char *mark);
bool marked_p (tree decl, const char *mark);
tree source_function (const gimple *stmt);
bool covered_p (const gimple *stmt);

/* In lists.cc.  */

void read_lists ();
bool listed_out_p (tree decl);

/* In selectors.cc.  */

void name_cleanup_selectors (function *fun);
bool cleanup_selector_p (tree value);

/* In coverage.cc.  */

void count_edges (function *fun);

/* In comparisons.cc.  */

/* A comparison of two numbers.  */

struct comparison
{
  tree_code code;
  tree first;
  tree second;
};

/* A call that compares two pieces of memory.  */

struct routine_call
{
  rezzan_afl_operands kind;
  tree first;
  tree second;
  tree size;			/* Null if there is no limit.  */
};

std::vector<comparison> find_comparisons (gimple *stmt);
bool find_routine_call (gimple *stmt, routine_call *call);
bool calls_p (const gimple *stmt, const char *name);

/* In cmplog.cc.  */

bool log_comparisons (function *fun);
extern const ggc_root_tab cmplog_roots[];

/* In dictionary.cc.  */

void collect_words (function *fun);
void write_dictionary ();

/* In loop-registers.cc.  */

void clear_loop_registers ();

#endif /* REZZAN_AFL_PASS_H */
