# The private modules of rezzan-audit.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

NAME = "rezzan-audit"
