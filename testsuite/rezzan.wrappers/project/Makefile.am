# A user's project, as Automake and Libtool build it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

lib_LTLIBRARIES = libpoke.la libmismatch.la
libpoke_la_SOURCES = poke.c
libmismatch_la_SOURCES = mismatch.cc
libmismatch_la_LDFLAGS = -Wl,--no-undefined

bin_PROGRAMS = c cxx
c_SOURCES = main.c
c_LDADD = libpoke.la
cxx_SOURCES = main.c
cxx_LDADD = libmismatch.la
