#!/bin/sh
# The commands of the manual's walk-through do what it says.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

if [ ! -f /usr/include/stb/stb_c_lexer.h ]; then
  echo 'libstb-dev is not installed'
  exit 77
fi
manual=$top_srcdir/doc/walkthrough.texi

# Make a script of the examples, in which a count of runs replaces the seconds.
awk '
  /^@end example/ { commands = 0 }
  /^@end verbatim/ { commands = 0; print "END" }
  commands { sub (/-V 10/, "-s 1 -E 2000 -t 5000"); print }
  /^@example/ { commands = 1 }
  /^@verbatim/ { commands = 1; print "cat > harness.c <<\\END" }
  /^\$ rezzan-/ { print substr ($0, 3), "> ../" $2 ".out || echo $? > ../" $2 ".status" }
' "$manual" > commands

check 'the commands succeed' env AFL_NO_AFFINITY=1 AFL_NO_UI=1 sh -e commands
check 'the triage finds an overflow in the library' \
  grep -q '^Bug .*: heap-buffer-overflow .*stb_c_lexer.h:' rezzan-triage.out
check 'and shrinks its input' grep -q 'Minimized: .*the same bug' rezzan-triage.out
check 'the audit finds something' grep -qx 1 rezzan-audit.status

sed -n '/^\$ rezzan-audit/,/^@end/p' "$manual" | grep -E '^(Bug|  Origin)' > promised
sed 's| /[^ ]*/| |' rezzan-audit.out | grep -E '^(Bug|  Origin)' > found
check 'it is the one bug that the manual shows' diff promised found
check 'the manual shows one' test -s promised
