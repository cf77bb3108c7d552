# Build rezzan-triage.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

include $(top_srcdir)/build-aux/commands.am

COMMANDS += rezzan-triage
rezzan_triage_SUMMARY = group the crashes that a fuzzer found by bug

triagedir = $(pkgdatadir)/rezzan_triage
dist_triage_DATA = \
  rezzan_triage/__init__.py \
  rezzan_triage/bugs.py \
  rezzan_triage/campaign.py \
  rezzan_triage/cli.py \
  rezzan_triage/frames.py \
  rezzan_triage/inputs.py \
  rezzan_triage/minimize.py \
  rezzan_triage/output.py \
  rezzan_triage/placing.py \
  rezzan_triage/process.py \
  rezzan_triage/progress.py \
  rezzan_triage/quoting.py \
  rezzan_triage/replay.py \
  rezzan_triage/report.py \
  rezzan_triage/reproducer.py \
  rezzan_triage/settings.py

rezzan-triage.1: rezzan_triage/cli.py
