# Build the plugin.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

AM_CPPFLAGS = $(PLUGIN_CPPFLAGS) -I$(top_srcdir)/include \
  -DREZZAN_VERSION='"$(VERSION)"'
AM_CXXFLAGS = $(WARN_CFLAGS)
AM_LIBTOOLFLAGS = --tag=disable-static

lib_LTLIBRARIES = rezzan.la
# GCC loads plugins into one namespace with itself, so export no more.
rezzan_la_LDFLAGS = -module -avoid-version -shared \
  -export-symbols-regex '^plugin_'
rezzan_la_LIBADD = support/libsupport.la
rezzan_la_SOURCES = plugin.cc macros.cc macros.h

# Each folder may use those before it.
include support/Makefrag.am
include x86_64/Makefrag.am
include common/Makefrag.am
include checks/Makefrag.am
include bounds/Makefrag.am
include stack/Makefrag.am
include globals/Makefrag.am
include uninit/Makefrag.am

# -fplugin=rezzan looks only in GCC's own directory.
if LINK_INTO_GCC
install-exec-hook:
	$(MKDIR_P) '$(DESTDIR)$(gccplugindir)'
	ln -sf '$(libdir)/rezzan.so' '$(DESTDIR)$(gccplugindir)/rezzan.so'

uninstall-local:
	rm -f '$(DESTDIR)$(gccplugindir)/rezzan.so'
endif
