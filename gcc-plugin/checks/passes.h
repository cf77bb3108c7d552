/* The passes that check accesses.  plugin.cc gives their order.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_PASSES_H
#define REZZAN_CHECKS_PASSES_H

opt_pass *make_pass_mark_copies (gcc::context *);
opt_pass *make_pass_checks (gcc::context *);

#endif /* REZZAN_CHECKS_PASSES_H */
