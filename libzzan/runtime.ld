/* Link the runtime's objects into one, with all their code between two
   symbols.  In an executable, nothing else tells that code from the
   program's, and stack traces must leave it out.  Likewise for their .bss,
   which the search for leaks passes over.

   The hot functions come first and the bundled libraries last, so that a
   fork child maps few pages.  The code that rewinds lies together too, with
   that of the twins, as the kernel lets only one range make system calls that
   are not diverted.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

SECTIONS
{
  .text 0 :
  {
    zzan_code_start = .;
    *(.text.hot .text.hot.*)
    zzan_rewind_start = .;
    rewind/*(.text .text.*)
    twins/*(.text .text.*)
    *(.text.undiverted)
    zzan_rewind_end = .;
    *(.text .text.*)
    zzan_code_end = .;
  }
  .bss 0 :
  {
    zzan_bss_start = .;
    *(.bss)
    *(.bss.*)
    zzan_bss_end = .;
  }
}
