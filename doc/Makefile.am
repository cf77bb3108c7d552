# Build the manual.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

AUTOMAKE_OPTIONS = info-in-builddir
AM_MAKEINFOFLAGS = --no-split

info_TEXINFOS = rezzan.texi
rezzan_TEXINFOS = $(chapters)

# The order of the chapters.  Any other topic comes before the last two.
first = intro install walkthrough from-asan detection \
	compiling options reports suppressions \
	fuzzing rewinding harnesses campaigns triage audit \
	heap libc leaks uninit twins bounds containers globals poisoning asan-calls \
	debian sampling python compatibility performance
last = internals testing

files = $(wildcard $(1:%=$(srcdir)/%.texi))
others = $(filter-out $(call files,rezzan topics $(first) $(last)), \
		      $(sort $(call files,*)))
chapters = $(call files,$(first)) $(others) $(call files,$(last))

rezzan.info rezzan.dvi rezzan.html rezzan.pdf: topics.texi
topics.texi: $(chapters) Makefile
	$(AM_V_GEN)printf '@include %s\n' $(notdir $(chapters)) > $@

CLEANFILES = rezzan.info topics.texi
EXTRA_DIST = $(wildcard $(srcdir)/*.svg)
