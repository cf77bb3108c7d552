# Build rezzan-run, and the library that samples for it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

include $(top_srcdir)/build-aux/commands.am

COMMANDS += rezzan-run
rezzan_run_SUMMARY = watch a program that was not rebuilt for memory errors

SUBST_BUILD += -e 's|@samplerdir[@]|$(abs_builddir)/.libs|g'
SUBST_INSTALL += -e 's|@samplerdir[@]|$(pkglibdir)|g'

if BUILD_SAMPLER
pkglib_LTLIBRARIES = libzzan-sampler.la
endif

libzzan_sampler_la_SOURCES = clock.c inspect.c inspect.h judge.c judge.h \
  signals.c signals.h view.c view.h x86_64/cpu.h x86_64/instruction.c \
  x86_64/instruction.h x86_64/machine.c x86_64/machine.h x86_64/restorer.c
libzzan_sampler_la_LIBADD = $(top_builddir)/libzzan/libzzan.la -lZydis
libzzan_sampler_la_LDFLAGS = -module -avoid-version -shared -Wl,-z,now

AM_CPPFLAGS = -I$(top_srcdir)/include -I$(top_srcdir)/libzzan -D_GNU_SOURCE
AM_LIBTOOLFLAGS = --tag=disable-static
# A cancelled thread unwinds through the handler of the clock's signal.
AM_CFLAGS = $(WARN_CFLAGS) -fvisibility=hidden -fasynchronous-unwind-tables
