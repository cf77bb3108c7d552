#!/bin/sh
# Each object that runtime.ld names has a source.  The linker would pass over a
# stale name in silence, and each fork child would take more page faults.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

# has_source STEM: succeed if a source's name matches the pattern STEM.
has_source ()
{
  find "$top_srcdir/libzzan" -path "$1.c" -o -path "$1.cc" -o -path "$1.S" \
    | grep -q .
}

tr ' ' '\n' < "$top_srcdir/libzzan/runtime.ld" | sed -n 's/\.o(.*//p' > stems
check "runtime.ld names objects" test -s stems
while read -r stem; do
  check "$stem.o has a source" has_source "$stem"
done < stems
