# Build rezzan-triage and rezzan-audit.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

include $(top_srcdir)/build-aux/commands.am

# Both commands come from one template.
COMMANDS += rezzan-triage rezzan-audit
rezzan_triage_SUMMARY = group the crashes that a fuzzer found by bug
rezzan_audit_SUMMARY = replay the queue of a fuzzer with every check

$(COMMANDS:%=%.in): rezzan-%.in: command.in Makefile
	$(AM_V_GEN)$(SED) -e 's|@name[@]|$*|g' $< > $@

dist-hook:
	rm -f $(COMMANDS:%=$(distdir)/%.in)

triagedir = $(pkgdatadir)/rezzan_triage
dist_triage_DATA = \
  rezzan_triage/__init__.py \
  rezzan_triage/bugs.py \
  rezzan_triage/campaign.py \
  rezzan_triage/cli.py \
  rezzan_triage/command.py \
  rezzan_triage/frames.py \
  rezzan_triage/inputs.py \
  rezzan_triage/ledger.py \
  rezzan_triage/minimize.py \
  rezzan_triage/output.py \
  rezzan_triage/placing.py \
  rezzan_triage/process.py \
  rezzan_triage/progress.py \
  rezzan_triage/quoting.py \
  rezzan_triage/replay.py \
  rezzan_triage/report.py \
  rezzan_triage/reproducer.py \
  rezzan_triage/settings.py \
  rezzan_triage/sorting.py

auditdir = $(pkgdatadir)/rezzan_audit
dist_audit_DATA = \
  rezzan_audit/__init__.py \
  rezzan_audit/audit.py \
  rezzan_audit/checks.py \
  rezzan_audit/cli.py \
  rezzan_audit/compare.py \
  rezzan_audit/feed.py \
  rezzan_audit/keepsakes.py \
  rezzan_audit/modules.py \
  rezzan_audit/summary.py

rezzan-triage.1: rezzan_triage/cli.py rezzan_triage/command.py
rezzan-audit.1: rezzan_audit/cli.py rezzan_triage/command.py

EXTRA_DIST += command.in
CLEANFILES += $(COMMANDS:%=%.in)
