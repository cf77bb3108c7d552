/* Link the runtime's objects into one, with all their code between two
   symbols.  In an executable, nothing else tells that code from the
   program's, and stack traces must leave it out.  Likewise for their .bss,
   which the search for leaks passes over.

   A fork child takes a page fault for each 64 KiB of code that it enters.  So
   the hot functions and files come first, and the bundled libraries last.  The
   code that rewinds lies together too, with that of the twins, as the kernel
   lets only one range make system calls that are not diverted.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

SECTIONS
{
  .text 0 :
  {
    zzan_code_start = .;
    *(.text.hot .text.hot.* .text.exit)

    /* The files of which a short run that makes no error uses much.  */
    *entry/malloc.o(.text) *entry/new.o(.text) *entry/check.o(.text)
    *entry/fork.o(.text) *entry/start.o(.text) *entry/*/slow-path.o(.text)
    *entry/loops.o(.text) *entry/sigaction.o(.text) *entry/signals.o(.text)
    *entry/libc/string-compare.o(.text) *entry/libc/string-search.o(.text)
    *entry/libc/measure.o(.text) *entry/libc/wrap.o(.text)
    *verdict/verdict.o(.text) *verdict/write-limit.o(.text)
    *heap/allocate.o(.text) *heap/nursery.o(.text) *heap/query.o(.text)
    *stack/alloca.o(.text) *stack/record.o(.text) *globals/tls.o(.text)
    *process/modules.o(.text)
    *base/pages.o(.text) *base/token.o(.text) *base/*/scan.o(.text)

    zzan_rewind_start = .;
    *(.text.undiverted)
    *rewind/server.o(.text)
    rewind/*(.text .text.*)
    twins/*(.text .text.*)
    zzan_rewind_end = .;
    *(.text .text.*)
    zzan_code_end = .;
  }
  .bss 0 :
  {
    zzan_bss_start = .;
    *(.bss)
    *(SORT (.bss.*))
    zzan_bss_end = .;
  }
}
