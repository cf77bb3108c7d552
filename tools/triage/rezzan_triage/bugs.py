# Gather reports into a list of bugs.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass

from . import inputs, report
from .frames import Frame
from .inputs import Input
from .ledger import Ledger
from .progress import Progress
from .replay import Miss
from .report import Report

# The errors at which a program stopped itself, or that did no harm yet.
_MILD = ("ABRT", "ILL", "TRAP", report.UNDEFINED, report.POINTER_PAIR)


@dataclass
class Bug:
    """The crashes that have one error and the same top frames."""

    identity: str
    report: Report
    frames: list[Frame]
    example: Input  # The one that gave the report.
    count: int = 0
    saved: Input | None = None  # A copy of the example, if that has since changed.
    minimized: Input | None = None
    not_minimized: str | None = None  # Why not, if it was tried.

    @property
    def place(self) -> str:
        """Where the bug is."""
        return str(self.frames[0]) if self.frames else "an unknown place"

    @property
    def witness(self) -> Input:
        """The best file that shows the bug."""
        return self.minimized or self.saved or self.example

    def rank(self) -> tuple[int, int, str]:
        """Return a key that sorts the likeliest to be exploitable first."""
        error = self.report.error
        writes = self.report.access == "write" or self.report.wild_jump
        danger = 2 * writes + 2 * ("use-after-free" in error)
        danger += error in ("double-free", "bad-free")
        danger -= error in _MILD
        danger -= 2 * (error == report.LEAK)
        return -danger, -self.count, self.identity


class Findings:
    """The bugs, and the inputs that showed none.  A file counts once, unless it is
    one of LOGS."""

    def __init__(self, depth: int, logs: bool = False) -> None:
        self.depth = depth
        self.reports = 0  # One of leaks may tell of several bugs.
        self.by_identity: dict[str, Bug] = {}  # In the order of their discovery.
        self.misses: Ledger[str] = Ledger()  # Their details, by outcome.
        self._logs = logs
        self._inputs: Ledger[None] = Ledger()  # By identity; all are under "".

    def learn(self, found: Report, file: Input) -> tuple[str, ...]:
        """Return the identities of the bugs in FOUND, the report on FILE."""
        parts = found.by_bug(self.depth)
        for identity, part in parts.items():
            bug = Bug(identity, part, part.culprits(self.depth), file)
            bug = self.by_identity.setdefault(identity, bug)
            if file < bug.example:
                bug.report, bug.example = part, file
        return tuple(parts)

    def tally(self, identities: Iterable[str], file: Input) -> None:
        """Count a report on FILE, which tells of the bugs with IDENTITIES."""
        self.reports += self._inputs.add("", file, None) or self._logs
        for identity in identities:
            new = self._inputs.add(identity, file, None)
            self.by_identity[identity].count += new or self._logs

    def add_miss(self, miss: Miss, file: Input) -> None:
        """Note that FILE gave no report, for the reason MISS."""
        self.misses.add(miss.outcome, file, miss.detail)

    def bugs(self) -> list[Bug]:
        """Return the bugs, the gravest first."""
        return sorted(self.by_identity.values(), key=Bug.rank)

    def inputs(self, bug: Bug) -> Iterator[Input]:
        """Yield the files that show BUG, the smallest first."""
        return (file for file, _ in self._inputs.entries(bug.identity))


def _add_log(findings: Findings, log: Input) -> None:
    """Add each report in LOG to FINDINGS."""
    empty = True
    try:
        inputs.require_regular(log.path)
        for found in report.read(log.path):
            empty = False
            findings.tally(findings.learn(found, log), log)
    except OSError as error:
        findings.add_miss(Miss("unreadable", error.strerror or str(error)), log)
    else:
        if empty:
            findings.add_miss(Miss("no-report", "no report in it"), log)


def from_logs(logs: list[Input], depth: int) -> Findings:
    """Group the reports in LOGS by their top DEPTH frames."""
    findings = Findings(depth, logs=True)
    with closing(Progress("Reading", len(logs))) as progress:
        for log in logs:
            _add_log(findings, log)
            progress.advance()
    return findings
