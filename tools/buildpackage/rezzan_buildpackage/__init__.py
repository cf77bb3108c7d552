# What the parts of rezzan-buildpackage share.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path

# Debian's name for this machine, as in its directories and its compilers' names.
MULTIARCH: str = sysconfig.get_config_var("MULTIARCH")


class Failure(Exception):
    """An error for the user, with the STATUS to exit with."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Installation:
    """Where the shim is, and the folders of the compilers and the runtime."""

    shim: Path
    compilers: Path
    runtime: Path


def output_of(*command: object) -> str:
    """Return what COMMAND prints, or fail with its own message."""
    result = subprocess.run(
        [str(word) for word in command], capture_output=True, check=False
    )
    if result.returncode:
        raise Failure(f"{command[0]} failed:\n{os.fsdecode(result.stderr).rstrip()}")
    return os.fsdecode(result.stdout)
