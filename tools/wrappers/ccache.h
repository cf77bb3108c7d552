/* Show ccache how a file is compiled.  The wrappers include this only when
   ccache runs them.

   In its direct mode ccache runs no compiler, so it cannot learn of the
   environment or of our lists.  It gives that mode up for a source that
   mentions __TIME__, as this does, and hashes the preprocessor's output.
   The line below puts a digest of the settings there.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#line 1 __REZZAN_SETTINGS__
