# Build what joins ReZZan to AFL++.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

include $(top_srcdir)/build-aux/commands.am
include triage/Makefrag.am

AM_CPPFLAGS = -I$(srcdir)/runtime
AM_CFLAGS = $(WARN_CFLAGS) -fPIC
AM_LIBTOOLFLAGS = --tag=disable-static
ARFLAGS = cr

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
afl_LIBRARIES = afl/libAFLDriver.a
afl_DATA = afl/afl-gcc-pass.so afl/afl-compiler-rt.o afl/afl-compiler-rt-64.o \
	   afl/dynamic_list.txt $(runtime_objects)

afl_libAFLDriver_a_SOURCES = driver/driver.c driver/driver.h driver/main.c \
			     driver/mutate.c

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

# What afl-gcc-fast takes for AFL++'s runtime is a linker script that names
# the real one and our additions.  Only weak references lead to those, so
# they cannot be in an archive.
runtime_objects = afl/rezzan-attach.o afl/rezzan-stage.o
runtime_headers = runtime/afl-abi.h runtime/aflpp.h

$(runtime_objects): afl/rezzan-%.o: runtime/%.c $(runtime_headers)
	$(AM_V_CC)$(MKDIR_P) afl && $(COMPILE) -fno-lto -c -o $@ $<

afl/afl-compiler-rt.o afl/afl-compiler-rt-64.o: Makefile
	$(AM_V_GEN)$(MKDIR_P) afl && echo 'INPUT ($(notdir $(runtime_objects))' \
	  '"$(AFL_RUNTIME_DIR)/afl-compiler-rt.o")' > $@

afl/dynamic_list.txt: runtime/exports.list $(AFL_RUNTIME_DIR)/dynamic_list.txt
	$(AM_V_GEN)$(MKDIR_P) afl && cat $^ > $@

EXTRA_DIST += wrapper.in runtime/attach.c runtime/stage.c \
	      runtime/exports.list $(runtime_headers)
CLEANFILES += afl-rezzan-gcc.in afl-rezzan-g++.in $(afl_DATA) \
	      $(plugin_links:%=afl/%)
