# The demonstration.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

include $(top_srcdir)/build-aux/commands.am

TEMPLATES += run-demo
SUBST_BOTH += -e 's|@afl_tools[@]|$(dir $(AFL_GCC_FAST))|' \
  -e 's|@triagedir[@]|$(abs_top_builddir)/tools/triage|'

demo: run-demo
	@./run-demo

clean-local:
	rm -rf findings

EXTRA_DIST += settings.c seeds/settings.txt
CLEANFILES += settings settings-deep settings-plain afl-fuzz.log

.PHONY: demo
