/* Take values apart into the words that the runtime deals in, and back.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef REZZAN_UNINIT_WORDS_H
#define REZZAN_UNINIT_WORDS_H

#include "common/emit.h"

/* Return GIMPLE values, computed by OUT, that hold the bits of VALUE and none
   of its padding.  That may have any type that fits in registers.  */
std::vector<tree> split_into_words (emitter &out, tree value);

/* Return a value of TYPE, computed by OUT, from such WORDS.  If they are too
   few, they are repeated.  */
tree join_words (emitter &out, tree type, const std::vector<tree> &words);

/* Return a word, computed by OUT, that changes if FIRST or SECOND does.  */
tree mix_words (emitter &out, tree first, tree second);

/* Make OUT use VALUE.  */
void emit_use (emitter &out, tree value);

#endif /* REZZAN_UNINIT_WORDS_H */
