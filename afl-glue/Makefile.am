# Build what joins ReZZan to AFL++.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

include $(top_srcdir)/build-aux/commands.am

AM_CPPFLAGS = -I$(srcdir)/runtime -I$(top_srcdir)/include
AM_CFLAGS = $(WARN_CFLAGS) -fPIC
AM_LIBTOOLFLAGS = --tag=disable-static
ARFLAGS = cr

SUBST_BUILD += -e 's|@wrapperdatadir[@]|$(abspath $(top_srcdir))/tools/wrappers|'
SUBST_INSTALL += -e 's|@wrapperdatadir[@]|$(pkgdatadir)|'

# Both wrappers come from one template.
COMMANDS += afl-rezzan-gcc afl-rezzan-g++
afl_rezzan_gcc_SUMMARY = compile C for afl-fuzz, with checks for memory errors
afl_rezzan_gxx_SUMMARY = compile C++ for afl-fuzz, with checks for memory errors

afl-rezzan-gcc.in: fast = $(AFL_GCC_FAST)
afl-rezzan-g++.in: fast = $(AFL_GXX_FAST)
afl-rezzan-gcc.in afl-rezzan-g++.in: afl-rezzan-%.in: wrapper.in Makefile
	$(AM_V_GEN)$(SED) -e 's|@fast[@]|$(fast)|' -e 's|@driver[@]|$*|g' $< > $@

dist-hook:
	rm -f $(distdir)/afl-rezzan-gcc.in $(distdir)/afl-rezzan-g++.in

# The folder for AFL_PATH, where afl-gcc-fast looks for its helpers by name.
# It is afl/ in the build tree too.
afldir = $(pkglibdir)/afl
afl_DATA = afl/afl-gcc-pass.so

include harness/Makefrag.am
include launcher/Makefrag.am
include runtime/Makefrag.am
include pass/Makefrag.am

# The plugin's other names.
plugin_links = afl-gcc-cmplog-pass.so afl-gcc-cmptrs-pass.so
link_plugin = for name in $(plugin_links); do \
		ln -sf afl-gcc-pass.so '$1'/$$name || exit; done

afl/afl-gcc-pass.so: afl-gcc-pass.la
	$(AM_V_GEN)$(MKDIR_P) afl && cp -f .libs/afl-gcc-pass.so $@
	$(AM_V_at)$(call link_plugin,afl)

install-data-hook:
	$(call link_plugin,$(DESTDIR)$(afldir))

uninstall-local:
	rm -f $(plugin_links:%='$(DESTDIR)$(afldir)/%')

EXTRA_DIST += wrapper.in
CLEANFILES += afl-rezzan-gcc.in afl-rezzan-g++.in $(afl_DATA) \
	      $(plugin_links:%=afl/%)
