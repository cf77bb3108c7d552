/* Turn off the optimizations that the checks cannot follow.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_CHECKS_SPECULATION_H
#define REZZAN_CHECKS_SPECULATION_H

/* Install the callbacks for that, as those of PLUGIN.  */
void register_speculation_limits (const char *plugin);

#endif /* REZZAN_CHECKS_SPECULATION_H */
