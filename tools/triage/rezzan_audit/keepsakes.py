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
    """The copies.  Each lies in a folder that is named after its bug."""

    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="rezzan-audit-"))
        self._spare: dict[str, Path] = {}

    def close(self) -> None:
        """Remove those that `hand_over' has given to no bug."""
        for identity in self._spare:
            shutil.rmtree(self._folder / identity)
        if not any(self._folder.iterdir()):
            self._folder.rmdir()

    def keep(self, bug: Bug) -> None:
        """Copy the example of BUG, in place of any earlier one."""
        if earlier := self._spare.get(bug.identity):
            earlier.unlink(missing_ok=True)
        # The program may go by the input's name.
        copy = self._folder / bug.identity / os.path.basename(bug.example.path)
        copy.parent.mkdir(exist_ok=True)
        self._spare[bug.identity] = copy
        with contextlib.suppress(FileNotFoundError):
            shutil.copyfile(bug.example.path, copy)

    def hand_over(self, bugs: Iterable[Bug]) -> None:
        """Give its copy to each of BUGS whose example has changed."""
        for bug in bugs:
            copy = self._spare.get(bug.identity)
            with contextlib.suppress(OSError):
                if copy and filecmp.cmp(copy, bug.example.path, shallow=False):
                    continue
            if copy and copy.exists():
                bug.saved = Input(bug.example.size, str(copy))
                del self._spare[bug.identity]
