# Build rezzan-buildpackage.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

include $(top_srcdir)/build-aux/commands.am

COMMANDS += rezzan-buildpackage
rezzan_buildpackage_SUMMARY = rebuild a Debian source package for fuzzing

TEMPLATES += build-shim
shimdir = $(pkglibdir)
shim_SCRIPTS = inst/build-shim

modulesdir = $(pkgdatadir)/rezzan_buildpackage
dist_modules_DATA = \
  rezzan_buildpackage/__init__.py \
  rezzan_buildpackage/build.py \
  rezzan_buildpackage/cli.py \
  rezzan_buildpackage/source.py \
  rezzan_buildpackage/summary.py \
  rezzan_buildpackage/survey.py

rezzan-buildpackage.1: rezzan_buildpackage/cli.py
