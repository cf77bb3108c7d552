#!/bin/sh
# The lint step refuses an include that points up, and x86-64 out of place.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

for folder in libzzan/base libzzan/heap libzzan/stack libzzan/report/x86_64 \
  gcc-plugin/support gcc-plugin/checks; do
  mkdir -p $folder && : > $folder/h.h
done

# judge FILE TEXT: check FILE, which holds TEXT.
judge ()
{
  mkdir -p "${1%/*}" && printf '%s\n' "$2" > "$1" \
    && "${PYTHON:?}" "$top_srcdir/build-aux/check_layers.py" "$1"
}

while read -r verdict file text; do
  case $verdict in
    good) check "$file: $text" judge "$file" "$text" ;;
    *) check_fails "$file: $text" "^$file:1: .*$verdict" judge "$file" "$text" ;;
  esac
done <<\EOF
good libzzan/heap/a.c #include "base/h.h"
good libzzan/report/a.c #include "report/x86_64/h.h"
good libzzan/base/a.c /* #include "heap/h.h", asm, REG_RIP */
layer libzzan/base/a.c #include "heap/h.h"
layer libzzan/base/a.c # include "../heap/h.h"
layer libzzan/heap/a.c #include "stack/h.h"
layer libzzan/heap/x86_64/a.c #include <report/x86_64/h.h>
layer libzzan/new/a.c int x;
good gcc-plugin/a.cc #include "checks/h.h"
layer gcc-plugin/support/a.cc #include "checks/h.h"
good afl-glue/pass/a.cc #include "support/h.h"
layer afl-glue/pass/a.cc #include "checks/h.h"
good tools/sampler/a.c #include "base/h.h"
layer tools/sampler/a.c #include "heap/h.h"
good libzzan/base/a.c void f (void) __asm__ ("g");
good libzzan/base/a.c __asm__ volatile ("" : "+r" (x));
good libzzan/base/x86_64/a.c __asm__ ("pause");
x86_64 libzzan/base/a.c __asm__ ("pause");
x86_64 libzzan/base/a.c if (x) __asm__ volatile ("pause");
x86_64 libzzan/base/a.S nop
x86_64 tools/sampler/a.c #include <x86intrin.h>
x86_64 libzzan/base/a.c x = _mm_movemask_epi8 (y);
x86_64 libzzan/base/a.c x = gregs[REG_RIP];
EOF
