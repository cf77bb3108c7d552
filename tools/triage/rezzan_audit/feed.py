# List the inputs that an audit has yet to replay, while a fuzzer adds to them.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import fcntl
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rezzan_triage import TriageError, inputs
from rezzan_triage.inputs import Input
from rezzan_triage.ledger import Ledger, Memo

# A file that has changed more recently than this may be half written.
_SECONDS_TO_SETTLE = 1


class Stamp(NamedTuple):
    """What tells one version of a file from the next.  All zeros if it is gone."""

    size: int = 0
    inode: int = 0
    nanoseconds: int = 0


def stamp_of(path: str) -> Stamp:
    """Return the stamp of the file at PATH."""
    try:
        status = os.stat(path)
    except OSError:
        return Stamp()
    return Stamp(status.st_size, status.st_ino, status.st_mtime_ns)


def in_queue_p(path: str) -> bool:
    """Return whether the file at PATH is in a fuzzer's queue."""
    folder = os.path.dirname(os.path.abspath(path))
    return bool(inputs.QUEUE.fullmatch(os.path.basename(folder)))


def _being_written_p(path: str, stamp: Stamp, now: float) -> bool:
    """Return whether there may be more to come of PATH, which has STAMP, after NOW."""
    if abs(now - stamp.nanoseconds / 1e9) < _SECONDS_TO_SETTLE:
        return True
    # The kernel refuses a lease on a file that is open for writing.  Where it gives
    # no leases, as on another user's file, the time must do.
    with contextlib.suppress(OSError):
        inputs.require_regular(path)
        with open(path, "rb") as stream:
            # Any writer that comes before the close sends a signal; this one is
            # ignored.
            fcntl.fcntl(stream, fcntl.F_SETSIG, signal.SIGURG)
            try:
                fcntl.fcntl(stream, fcntl.F_SETLEASE, fcntl.F_RDLCK)
            except BlockingIOError:
                return True
    return False


class Round:
    """Inputs to replay, each with its stamp."""

    def __init__(self) -> None:
        self.size = 0
        self._ledger: Ledger[Stamp] = Ledger()

    def add(self, path: str, stamp: Stamp) -> None:
        """Add the file at PATH, which has STAMP."""
        self.size += self._ledger.add("", Input(stamp.size, path), stamp)

    def __iter__(self) -> Iterator[tuple[Input, Stamp]]:
        """Yield the inputs, the smallest first."""
        return self._ledger.entries("")


class Feed:
    """The inputs at PATHS, which may be GROWING.  ADMIT is shown one input of each
    folder beforehand."""

    def __init__(
        self, paths: Sequence[str], growing: bool, admit: Callable[[str], None]
    ) -> None:
        self.unsettled = 0  # How many files the last round had to leave for later.
        self._paths = paths
        self._growing = growing
        self._admit = admit
        self._admitted: set[str] = set()
        self._listed: Memo[Stamp] = Memo()
        self._begun = False

    def _files(self) -> Iterator[str]:
        """Yield the path of each input that there is now."""
        for path in self._paths:
            try:
                yield from inputs.expand(path, inputs.QUEUE)
            except (OSError, TriageError):
                # A campaign that starts afresh has no folder for a moment.
                if not self._begun:
                    raise
        self._begun = True

    def next_round(self) -> Round:
        """Return the inputs that are new or changed since the last round."""
        result = Round()
        self.unsettled = 0
        now = time.time()
        for path in self._files():
            folder, name = os.path.split(path)
            # A hidden file in a queue is a copy in the making, such as rsync's.
            if name.startswith(".") and in_queue_p(path):
                continue
            stamp, key = stamp_of(path), os.path.abspath(path)
            if self._listed.get(key) == stamp:
                continue
            if self._growing and not os.path.lexists(path):
                continue
            if self._growing and _being_written_p(path, stamp, now):
                self.unsettled += 1
                continue
            if folder not in self._admitted:
                self._admit(path)
                self._admitted.add(folder)
            self._listed.put(key, stamp)
            result.add(path, stamp)
        return result
