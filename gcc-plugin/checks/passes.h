/* The passes that check accesses.  plugin.cc gives their order.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_PASSES_H
#define REZZAN_CHECKS_PASSES_H

/* Add the passes of PLUGIN that keep the optimizers from deleting an access
   that may be bad.  The last one comes before `sanopt'.  */
void register_pins (const char *plugin);

opt_pass *make_pass_mark_copies (gcc::context *);
opt_pass *make_pass_checks (gcc::context *);
opt_pass *make_pass_stubs (gcc::context *);

#endif /* REZZAN_CHECKS_PASSES_H */
