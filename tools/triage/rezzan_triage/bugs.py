# Turn crashes or logs into a list of bugs.
#
# Symbolizing costs many times what a bare replay does.  So every input is first
# replayed without it and put with those that crash at the same addresses.  Only
# the smallest of each such batch is replayed in full, and batches whose frames
# then prove to be the same lines of source are one bug.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import tempfile
from contextlib import closing
from dataclasses import dataclass, field

from . import inputs, report
from .frames import Frame
from .inputs import Input
from .progress import Progress
from .replay import Miss, Target
from .report import Report

# Without symbols, the frames of the C++ library's templates look like the
# program's.  A batch agrees in this many more frames than a bug has to.
_SPARE_FRAMES = 12
# How often a batch is replayed in full, if it does not crash each time.
_ATTEMPTS = 3


@dataclass
class Bug:
    """The crashes that have one error and the same top frames."""

    identity: str
    report: Report
    frames: list[Frame]
    example: Input  # The one that gave the report.
    count: int = 0
    inputs: list[Input] = field(default_factory=list)
    minimized: Input | None = None
    not_minimized: str | None = None  # Why not, if it was tried.

    def rank(self) -> tuple[int, int, str]:
        """Return a key that sorts the likeliest to be exploitable first."""
        error = self.report.error
        writes = self.report.access == "write" or self.report.wild_jump
        danger = 2 * writes + 2 * ("use-after-free" in error)
        danger += error in ("double-free", "bad-free")
        danger -= error in ("ABRT", "ILL", "TRAP", report.UNDEFINED)
        danger -= 2 * (error == report.LEAK)
        return -danger, -self.count, self.identity


class Findings:
    """The bugs, and the inputs that showed none."""

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.reports = 0  # One of leaks may tell of several bugs.
        self.misses: list[tuple[Input, Miss]] = []
        self._bugs: dict[str, Bug] = {}

    def add(self, found: Report, files: list[Input]) -> None:
        """Count FOUND for each of FILES.  It is the report on the smallest."""
        example = min(files)
        self.reports += len(files)
        for identity, part in found.by_bug(self.depth).items():
            bug = self._bugs.get(identity)
            if bug is None:
                bug = Bug(identity, part, part.culprits(self.depth), example)
                self._bugs[identity] = bug
            elif example < bug.example:
                bug.report, bug.example = part, example
            bug.count += len(files)
            # A log may hold many reports of one bug.
            if bug.inputs[-1:] != files:
                bug.inputs += files

    def bugs(self) -> list[Bug]:
        """Return the bugs, the gravest first."""
        return sorted(self._bugs.values(), key=Bug.rank)


@dataclass
class _Batch:
    """Inputs that crash at the same addresses."""

    spool: str  # A file with the bare report on one of them.
    message: str | None  # That report's.
    members: list[Input] = field(default_factory=list)


def from_crashes(crashes: list[Input], target: Target, depth: int) -> Findings:
    """Replay CRASHES on TARGET, and group them by their top DEPTH frames."""
    findings = Findings(depth)
    batches: dict[str, _Batch] = {}

    def sort(crash: Input, result: Report | Miss) -> None:
        if isinstance(result, Miss):
            findings.misses.append((crash, result))
            return
        # Damage is told apart by the block's allocation, which was not recorded.
        key = " ".join(sorted(result.by_bug(depth + _SPARE_FRAMES)))
        key = crash.path if result.after_the_fact else key
        if key not in batches:
            batches[key] = _Batch(
                os.path.join(scratch, str(len(batches))), result.message
            )
            with open(batches[key].spool, "w", encoding="utf-8") as stream:
                stream.write(result.text)
        batches[key].members.append(crash)

    def explain(batch: _Batch) -> Report:
        bare = next(report.read(batch.spool, batch.message))
        for _ in range(_ATTEMPTS):
            full = target.replay(min(batch.members).path, symbolize=True)
            if isinstance(full, Report) and full.error == bare.error:
                return full
        return bare

    def merge(batch: _Batch, found: Report) -> None:
        findings.add(found, batch.members)

    with tempfile.TemporaryDirectory(prefix="rezzan-") as scratch:
        target.pool.each(
            "Replaying", crashes, lambda c: target.replay(c.path, symbolize=False), sort
        )
        target.pool.each("Symbolizing", list(batches.values()), explain, merge)
    return findings


def _add_log(findings: Findings, log: Input) -> None:
    """Add each report in LOG to FINDINGS."""
    empty = True
    try:
        inputs.require_regular(log.path)
        for found in report.read(log.path):
            empty = False
            findings.add(found, [log])
    except OSError as error:
        findings.misses.append((log, Miss("unreadable", error.strerror or str(error))))
    else:
        if empty:
            findings.misses.append((log, Miss("no-report", "no report in it")))


def from_logs(logs: list[Input], depth: int) -> Findings:
    """Group the reports in LOGS by their top DEPTH frames."""
    findings = Findings(depth)
    with closing(Progress("Reading", len(logs))) as progress:
        for log in logs:
            _add_log(findings, log)
            progress.advance()
    return findings
