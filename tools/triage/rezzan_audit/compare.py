# Decide whether two builds have given one verdict on an input.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
from typing import NamedTuple

from rezzan_triage import output, report
from rezzan_triage.bugs import Findings
from rezzan_triage.frames import Frame
from rezzan_triage.replay import Miss
from rezzan_triage.sorting import Verdict

_NOTHING = "no-crash"

# Which of these names an error gets depends on the layout of the frame.
_SYNONYMS = {
    "stack-buffer-underflow": "stack-buffer-overflow",
    "dynamic-stack-buffer-overflow": "stack-buffer-overflow",
}
# What a program dies of with no report, if nothing handles the signal.
_SIGNALS = ("ABRT", "BUS", "FPE", "ILL", "SEGV", "TRAP", "stack-overflow")
# ASan's name for a bad access that starts in good memory.
_UNNAMED = "unknown-crash"


class Opinion(NamedTuple):
    """A verdict, in terms that hold for any build."""

    verdict: str  # An error's name, or the outcome of a miss.
    detail: str  # For people.
    access: bool = False
    frame: Frame | None = None

    def json(self) -> dict[str, object]:
        """Return the opinion for programs."""
        return {"verdict": self.verdict, "detail": self.detail}


def opinion(verdict: Verdict, findings: Findings) -> Opinion:
    """Return the opinion for VERDICT, whose bugs are among FINDINGS."""
    if isinstance(verdict, Miss):
        clean = verdict.outcome == _NOTHING
        return Opinion(verdict.outcome, "no error" if clean else verdict.detail)
    bug = findings.by_identity[verdict[0]]
    frame = bug.frames[0] if bug.frames else None
    return Opinion(bug.report.error, output.title(bug), bool(bug.report.access), frame)


def _one_place_p(one: Frame | None, other: Frame | None) -> bool:
    """Return whether the frames ONE and OTHER, of two builds, are at one place."""
    if not one or not other:
        return False
    if one.file and other.file:
        same_file = os.path.basename(one.file) == os.path.basename(other.file)
        return same_file and one.line == other.line
    return bool(one.function) and one.function == other.function


def _covers_p(vague: Opinion, exact: Opinion) -> bool:
    """Return whether VAGUE is how a build that knows less would put EXACT."""
    if vague.verdict == "no-report":
        return exact.verdict in _SIGNALS
    return vague.verdict == _UNNAMED and exact.access


def agree_p(ours: Opinion, theirs: Opinion, leaks: bool) -> bool:
    """Return whether OURS and THEIRS are one verdict.  Unless LEAKS, one of the
    builds failed to look for those."""
    names = {_SYNONYMS.get(each.verdict, each.verdict) for each in (ours, theirs)}
    if len(names) == 1 or "unreadable" in names:
        return True
    if report.LEAK in names:
        return not leaks and _NOTHING in names
    # A far index, say, has the name of whatever it lands in.
    if _one_place_p(ours.frame, theirs.frame):
        return True
    return _covers_p(ours, theirs) or _covers_p(theirs, ours)
