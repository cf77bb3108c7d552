# A shared library, and a program that uses it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

lib_LTLIBRARIES = librecord.la
librecord_la_SOURCES = record.c plain.c record.h
librecord_la_LDFLAGS = -version-info 1:0:0 -Wl,-z,defs

bin_PROGRAMS = record
record_SOURCES = main.c
record_LDADD = librecord.la
