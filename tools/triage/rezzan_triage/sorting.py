# Replay inputs, and sort them by bug.
#
# Symbolizing costs many times what a bare replay does.  So every input is first
# replayed without it and put with those that crash at the same addresses.  Only
# the smallest of each such batch is replayed in full, and batches whose frames
# then prove to be the same lines of source are one bug.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from typing import NamedTuple

from .bugs import Findings
from .inputs import Input
from .ledger import Memo
from .replay import Miss, Target
from .report import Report

# Without symbols, the frames of the C++ library's templates look like the
# program's.  A batch agrees in this many more frames than a bug has to.
_SPARE_FRAMES = 12
# How often an input is replayed in full, if it does not crash each time.
_ATTEMPTS = 3

# The identities of the bugs that an input shows, or why it shows none.
Verdict = tuple[str, ...] | Miss


class Result(NamedTuple):
    """What the replays of an input gave."""

    found: Report | Verdict  # A report, if it is the smallest of its batch.
    notes: frozenset[str]  # What the sanitizer said besides.
    batch: str | None = None


class Sorter:
    """Sorts the inputs of TARGET into FINDINGS.  It does least work if the smallest
    come first."""

    def __init__(self, target: Target, findings: Findings) -> None:
        self.target = target
        self.findings = findings
        # The smallest input of each batch, and the bugs that it shows.
        self._batches: Memo[tuple[Input, tuple[str, ...]]] = Memo()

    def examine(self, file: Input) -> Result:
        """Replay FILE.  Many threads may do this at once."""
        bare, notes = self.target.replay(file.path, symbolize=False)
        if isinstance(bare, Miss):
            return Result(bare, notes)
        # Damage is told apart by the block's allocation, which was not recorded.
        batch = None
        if not bare.after_the_fact:
            batch = " ".join(sorted(bare.by_bug(self.findings.depth + _SPARE_FRAMES)))
            known = self._batches.get(batch)
            if known and known[0] < file:
                return Result(known[1], notes)
        for _ in range(_ATTEMPTS):
            full = self.target.replay(file.path, symbolize=True).found
            if isinstance(full, Report) and full.error == bare.error:
                return Result(full, notes, batch)
        return Result(bare, notes, batch)

    def conclude(self, file: Input, result: Result) -> Verdict:
        """Return the verdict on FILE, which gave RESULT, and learn its bugs."""
        if not isinstance(result.found, Report):
            return result.found
        identities = self.findings.learn(result.found, file)
        if result.batch:
            known = self._batches.get(result.batch)
            if not known or file < known[0]:
                self._batches.put(result.batch, (file, identities))
        return identities

    def count(self, file: Input, verdict: Verdict) -> None:
        """Add FILE to the findings, under VERDICT."""
        if isinstance(verdict, Miss):
            self.findings.add_miss(verdict, file)
        else:
            self.findings.tally(verdict, file)


def from_crashes(crashes: list[Input], target: Target, depth: int) -> Findings:
    """Replay CRASHES on TARGET, and group them by their top DEPTH frames."""
    sorter = Sorter(target, Findings(depth))

    def collect(crash: Input, result: Result) -> None:
        sorter.count(crash, sorter.conclude(crash, result))

    target.pool.each("Replaying", len(crashes), crashes, sorter.examine, collect)
    return sorter.findings
