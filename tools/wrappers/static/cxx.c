/* Bring in from libstdc++.a what the runtime refers to only weakly.

   The linker's -u would not do, as the specs cannot tell whether a program has
   that library.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

extern char _ZSt15get_new_handlerv[], _ZSt17__throw_bad_allocv[];
extern char __gxx_personality_v0[], __cxa_begin_catch[];

static const void *const needed[] __attribute__ ((used)) = {
  _ZSt15get_new_handlerv, _ZSt17__throw_bad_allocv, __gxx_personality_v0,
  __cxa_begin_catch
};
