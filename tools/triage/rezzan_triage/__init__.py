# The private modules of rezzan-triage, on which rezzan-audit builds too.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later


class TriageError(Exception):
    """A failure that the user can mend; the message says how."""
