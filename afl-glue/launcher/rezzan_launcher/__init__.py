# Do what libFuzzer's options ask, by running AFL++'s tools on the harness.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import sys


class LaunchError(Exception):
    """A reason, fit to show the user, why the job cannot be done."""


def say(text: str) -> None:
    """Print TEXT where libFuzzer prints."""
    print(text, file=sys.stderr, flush=True)
