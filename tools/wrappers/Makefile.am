# Build the compiler wrappers and the files that they give to GCC.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

include $(top_srcdir)/build-aux/commands.am

COMMANDS += rezzan-gcc rezzan-g++
rezzan_gcc_SUMMARY = compile C with checks for memory errors
rezzan_gxx_SUMMARY = compile C++ with checks for memory errors

TEMPLATES += rezzan.specs disabled.specs rezzan.pc

# The dynamic linker needs no help with its own directories.
system_libdirs = /lib /lib64 /lib/$(host_cpu)-$(host_os)
run_path = $(filter-out $(system_libdirs) $(system_libdirs:%=/usr%), \
			$(abspath $(libdir)))
subst_rpath = -e 's|@rpath[@]|$(1:%=-rpath %)|' \
	      -e 's|@wl_rpath[@]|$(1:%=-Wl,-rpath,%)|'
SUBST_BUILD += $(call subst_rpath,$(abs_top_builddir)/libzzan/.libs)
SUBST_INSTALL += $(call subst_rpath,$(run_path))

SUBST_BUILD += -e 's|@ccacheheader[@]|$(abspath $(srcdir))/ccache.h|'
SUBST_INSTALL += -e 's|@ccacheheader[@]|$(pkglibdir)/ccache.h|'

# Both wrappers come from one template.
rezzan-gcc.in: compiler = REZZAN_CC
rezzan-g++.in: compiler = REZZAN_CXX
rezzan-gcc.in rezzan-g++.in: rezzan-%.in: wrapper.in
	$(AM_V_GEN)$(SED) -e 's|@compiler[@]|@$(compiler)@|' \
	  -e 's|@command[@]|rezzan-$*|g' -e 's|@driver[@]|$*|g' $< > $@

dist-hook:
	rm -f $(distdir)/rezzan-gcc.in $(distdir)/rezzan-g++.in

# The whole of libzzan.a as one object.  Unlike an archive's, its symbols
# survive --exclude-libs, and those that are private to the runtime can be
# made local, so that they never clash with a program's.
runtime = $(top_builddir)/libzzan
libzzan.o: $(runtime)/libzzan.la
	$(AM_V_GEN). $< && $(CC) -r -o $@.tmp -Wl,--whole-archive \
	  $(runtime)/.libs/libzzan.a -Wl,--no-whole-archive $$dependency_libs
	$(AM_V_at)$(OBJCOPY) --keep-global-symbols=libzzan.symbols $@.tmp
	$(AM_V_at)$(CC) -r -nostdlib -o $@ $@.tmp interceptors.ld
	$(AM_V_at)rm -f $@.tmp
libzzan.o: libzzan.symbols interceptors.ld

# A program that defines one of libc's functions may call the sanitizer's by
# AddressSanitizer's name for it.  These are not exported, so cost nothing.
interceptors.ld: libzzan.symbols Makefile
	$(AM_V_GEN)$(AWK) 'NR == FNR { known[$$1]; next } \
	  !/^_|^rezzan_/ && !("__interceptor_" $$1 in known) \
	  { print "__interceptor_" $$1 " = " $$1 ";" }' $< $< > $@

libzzan.symbols: $(runtime)/libzzan.la
	$(AM_V_GEN)$(NM) -D --defined-only $(runtime)/.libs/libzzan.so \
	  | $(AWK) '$$2 != "A" { sub (/@.*/, "", $$3); print $$3 }' > $@

# The specs decide on _Unwind_SetIP.
libzzan.exports: libzzan.symbols Makefile
	$(AM_V_GEN){ echo '{'; $(SED) '/^_Unwind_SetIP$$/d; s/$$/;/' $<; \
		     echo '};'; } > $@

# An empty unit that asks for the search for leaks, for a link that does so
# when no compilation did.
plugin = $(top_builddir)/gcc-plugin/.libs/rezzan.so
leaks.o: $(top_builddir)/gcc-plugin/rezzan.la
	$(AM_V_CC)$(REZZAN_CC) $(CFLAGS) -fno-lto -fplugin=$(plugin) \
	  -fplugin-arg-rezzan-checks=0 -fplugin-arg-rezzan-leaks=1 \
	  -c -o $@ -xc /dev/null

driverlibdir = $(pkglibdir)
driverlib_DATA = inst/rezzan.specs inst/disabled.specs libzzan.o \
		 libzzan.exports leaks.o
dist_driverlib_DATA = ccache.h
dist_pkgdata_DATA = asan_flags.py
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = inst/rezzan.pc

EXTRA_DIST += wrapper.in
CLEANFILES += rezzan-gcc.in rezzan-g++.in libzzan.o libzzan.symbols \
	      libzzan.exports interceptors.ld leaks.o

include static/Makefrag.am
