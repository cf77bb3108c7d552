/* The passes that guard the stack.  plugin.cc gives their order.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_STACK_PASSES_H
#define REZZAN_STACK_PASSES_H

opt_pass *make_pass_mark_scopes (gcc::context *);
opt_pass *make_pass_prune_scopes (gcc::context *);
opt_pass *make_pass_keep_whole (gcc::context *, bool start);
opt_pass *make_pass_end_kept_values (gcc::context *);
opt_pass *make_pass_last_scopes (gcc::context *);
opt_pass *make_pass_frame (gcc::context *);
opt_pass *make_pass_alloca (gcc::context *);

#endif /* REZZAN_STACK_PASSES_H */
