/* A library whose thread-local block is one variable.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

__thread char whole_block[4000];
