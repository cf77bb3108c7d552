# The top of the build.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

ACLOCAL_AMFLAGS = -I m4

SUBDIRS = gcc-plugin libzzan tools afl-glue demo bench doc testsuite

include_HEADERS = include/rezzan.h
fuzzerincludedir = $(includedir)/fuzzer
fuzzerinclude_HEADERS = include/fuzzer/FuzzedDataProvider.h
sanitizerincludedir = $(includedir)/sanitizer
sanitizerinclude_HEADERS = include/sanitizer/msan_interface.h
noinst_HEADERS = include/rezzan-abi.h include/rezzan-private.h \
		 include/x86_64/rezzan-probe.h

EXTRA_DIST = COPYING.MIT bootstrap build-aux/cppcheck.suppress build-aux/lint \
	     build-aux/check_layers.py build-aux/make-changelog .shellcheckrc \
	     ruff.toml

# Nothing may follow the line that counts the tests' results.
AM_MAKEFLAGS = --no-print-directory
check-local:
	@:

demo: all
	$(MAKE) $(AM_MAKEFLAGS) -C demo $@

bench bench-full check-binutils: all
	$(MAKE) $(AM_MAKEFLAGS) -C bench $@

check-gcc: all
	$(MAKE) $(AM_MAKEFLAGS) -C testsuite $@

lint:
	cd $(srcdir) && build-aux/lint

# The default, dvi, would need TeX.
AM_DISTCHECK_DVI_TARGET = html

# A tree that came from a tarball has its ChangeLog already.
dist-hook:
	find $(distdir) -name __pycache__ -prune -exec rm -rf {} +
	if test -e $(srcdir)/.git; then \
	  rm -f $(distdir)/ChangeLog \
	  && (cd $(srcdir) && build-aux/make-changelog) > $(distdir)/ChangeLog; \
	fi

.PHONY: demo bench bench-full check-binutils check-gcc lint

include $(top_srcdir)/build-aux/matrix.am
