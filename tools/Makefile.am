# The commands, other than those for AFL++.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

SUBDIRS = wrappers triage buildpackage sampler
