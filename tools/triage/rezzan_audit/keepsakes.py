# Keep a copy of each bug's input, in case a running fuzzer trims or removes it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import filecmp
import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from rezzan_triage.bugs import Bug
from rezzan_triage.inputs import Input


class Keepsakes:
    """The copies.  Each has a folder to itself, as its name may matter."""

    def __init__(self) -> None:
        self._copies: dict[str, Path] = {}  # By the bug's identity.

    def close(self) -> None:
        """Remove those that `hand_over' has given to no bug."""
        for copy in self._copies.values():
            shutil.rmtree(copy.parent)

    def keep(self, bug: Bug) -> None:
        """Copy the example of BUG, in place of any earlier one."""
        if earlier := self._copies.get(bug.identity):
            shutil.rmtree(earlier.parent)
        folder = tempfile.mkdtemp(prefix="rezzan-saved-")
        copy = Path(folder, os.path.basename(bug.example.path))
        self._copies[bug.identity] = copy
        with contextlib.suppress(FileNotFoundError):
            shutil.copyfile(bug.example.path, copy)

    def hand_over(self, bugs: Iterable[Bug]) -> None:
        """Give its copy to each of BUGS whose example has changed."""
        for bug in bugs:
            copy = self._copies.get(bug.identity)
            with contextlib.suppress(OSError):
                if copy and filecmp.cmp(copy, bug.example.path, shallow=False):
                    continue
            if copy and copy.exists():
                bug.saved = Input(bug.example.size, str(copy))
                del self._copies[bug.identity]
