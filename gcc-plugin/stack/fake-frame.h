/* Decide which frames may go on the fake stack, in the wide layout.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_STACK_FAKE_FRAME_H
#define REZZAN_STACK_FAKE_FRAME_H

#include "stack/layout.h"

/* Install the callback for that, as one of PLUGIN.  */
void register_fake_frames (const char *plugin);

/* Return true if FUN's record, which has LAYOUT, may go there.  */
bool fake_frame_p (function *fun, const frame_layout &layout);

#endif /* REZZAN_STACK_FAKE_FRAME_H */
