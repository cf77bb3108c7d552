# Write the findings as text or as JSON.  Without a target, they come from logs.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import heapq
import json
import os
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO

from . import progress, reproducer
from .bugs import Bug, Findings
from .frames import Frame
from .inputs import Input
from .quoting import printable
from .replay import Outcome, Target

# Within a version, members may be added, but none is removed or changes meaning.
SCHEMA_VERSION = 1
_FRAME_MEMBERS = ("function", "file", "line", "module", "offset")

# A singular and its plural.
Nouns = tuple[str, str]
_CRASHES = ("crash", "crashes")
MISSES: dict[Outcome, Nouns] = {
    "no-report": ("crash without a report", "crashes without a report"),
    "hang": ("input that hangs", "inputs that hang"),
    "no-crash": ("input that no longer crashes", "inputs that no longer crash"),
    "unreadable": ("unreadable file", "unreadable files"),
}
_LOG_MISSES: dict[Outcome, Nouns] = {
    **MISSES,
    "no-report": ("log without a report", "logs without a report"),
}


def count(number: int, one: str, many: str = "") -> str:
    """Return NUMBER with the noun ONE, or its plural MANY."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def _total(findings: Findings, target: Target | None) -> int:
    """Return the number of crashes in FINDINGS, or of reports if from logs."""
    unreported = findings.misses.counts().get("no-report", 0) if target else 0
    return findings.reports + unreported


def _command(bug: Bug, target: Target) -> str:
    """Return the shell command that shows BUG in TARGET."""
    setup = target.setup_of(bug.example.path)
    return reproducer.command(target, setup, bug.witness.path, bug.report)


def _sized(file: Input) -> str:
    """Return FILE's name and size."""
    return f"{file.path} ({count(file.size, 'byte')})"


def title(bug: Bug) -> str:
    """Return what BUG is, and where."""
    access = "wild jump" if bug.report.wild_jump else bug.report.access
    error = f"{bug.report.error} ({access})" if access else bug.report.error
    return f"{error} at {bug.place}"


def fact_lines(
    bug: Bug, findings: Findings, target: Target | None, nouns: Nouns
) -> Iterator[str]:
    """Yield the lines under the title of BUG, one of FINDINGS.  It counts NOUNS."""
    if bug.report.message:
        yield f"  Message:   {bug.report.message}"
    if origin := bug.report.origin:
        frames = origin.culprits(1)
        yield f"  Origin:    {origin.kind}" + (f" at {frames[0]}" if frames else "")
    if target:
        yield f"  Count:     {count(bug.count, *nouns)}"
        yield f"  Smallest:  {_sized(bug.example)}"
        if bug.saved:
            yield f"  Saved:     {bug.saved.path}, as that file has since changed"
        if bug.minimized:
            yield f"  Minimized: {_sized(bug.minimized)}, the same bug"
        elif bug.not_minimized:
            yield f"  Minimized: no, {bug.not_minimized}"
        yield f"  Reproduce: {_command(bug, target)}"
    else:
        logs = count(sum(1 for _ in findings.inputs(bug)), "log")
        yield f"  Count:     {count(bug.count, *nouns)} in {logs}"
        yield f"  Log:       {bug.example.path}"
    yield ""


def bug_lines(
    number: int, bug: Bug, findings: Findings, target: Target | None, nouns: Nouns
) -> Iterator[str]:
    """Likewise, but all the text for BUG, which is NUMBER in the list."""
    yield f"Bug {number}: {title(bug)}"
    yield from fact_lines(bug, findings, target, nouns)
    for line in bug.report.text.split("\n"):
        yield f"  {line.expandtabs()}".rstrip()


def asides(findings: Findings, names: dict[Outcome, Nouns]) -> dict[Outcome, str]:
    """Return how many misses of each outcome FINDINGS has, in the words of NAMES."""
    counts = findings.misses.counts()
    return {o: count(counts[o], *nouns) for o, nouns in names.items() if o in counts}


def miss_lines(findings: Findings, names: dict[Outcome, Nouns]) -> Iterator[str]:
    """Yield the lists of the misses in FINDINGS, in the words of NAMES."""
    for outcome, heading in asides(findings, names).items():
        yield f"{heading}:"
        for file, detail in findings.misses.entries(outcome):
            yield f"  {file.path}: {detail}"
        yield ""


def closing_line(total: str, findings: Findings, remarks: Iterable[str]) -> str:
    """Return the last line: TOTAL, the number of bugs in FINDINGS, and REMARKS."""
    closing = f"{total}, {count(len(findings.by_identity), 'bug')}"
    aside = ", ".join(remarks)
    return f"{closing} ({aside})" if aside else closing


def lines(findings: Findings, target: Target | None) -> Iterator[str]:
    """Yield the text for FINDINGS."""
    nouns = _CRASHES if target else ("report", "reports")
    names = MISSES if target else _LOG_MISSES
    for number, bug in enumerate(findings.bugs(), 1):
        yield from bug_lines(number, bug, findings, target, nouns)
    yield from miss_lines(findings, names)
    total = count(_total(findings, target), *nouns)
    yield closing_line(total, findings, asides(findings, names).values())


def write_text(text: Iterable[str], stream: TextIO = sys.stdout) -> None:
    """Print the lines in TEXT on STREAM, for people."""
    progress.wipe()
    for line in text:
        print(printable(line), file=stream)
    stream.flush()


def file_object(file: Input) -> dict[str, object]:
    """Return FILE for JSON, whose strings cannot hold every name."""
    name = os.fsencode(file.path)
    path = name.decode(errors="replace")
    exact = {} if path.encode() == name else {"path_hex": name.hex()}
    return {"path": path, **exact, "size": file.size}


def _frames(frames: list[Frame]) -> list[dict[str, object]]:
    """Return FRAMES for JSON."""
    return [{m: getattr(frame, m) for m in _FRAME_MEMBERS} for frame in frames]


def _bug(bug: Bug, findings: Findings, target: Target | None) -> dict[str, object]:
    """Return BUG, one of FINDINGS, for JSON."""
    rare: dict[str, object] = {"saved": file_object(bug.saved)} if bug.saved else {}
    if origin := bug.report.origin:
        frames = _frames(origin.culprits(findings.depth))
        rare["origin"] = {"kind": origin.kind, "frames": frames}
    return {
        "id": bug.identity,
        "error": bug.report.error,
        "access": bug.report.access,
        "wild_jump": bug.report.wild_jump,
        "message": bug.report.message,
        "place": bug.place,
        "frames": _frames(bug.frames),
        "count": bug.count,
        "smallest": file_object(bug.example),
        "minimized": file_object(bug.minimized) if bug.minimized else None,
        "not_minimized": bug.not_minimized,
        **rare,
        "command": _command(bug, target) if target else None,
        "report": bug.report.text,
        "inputs": map(file_object, findings.inputs(bug)),
    }


def _misses(findings: Findings, outcome: Outcome) -> Iterator[tuple[Input, str, str]]:
    """Yield each file in FINDINGS that had OUTCOME, with that and the detail."""
    return ((file, outcome, text) for file, text in findings.misses.entries(outcome))


def document(findings: Findings, target: Target | None) -> dict[str, object]:
    """Return FINDINGS for `write_json'."""
    misses = heapq.merge(*(_misses(findings, outcome) for outcome in MISSES))
    return {
        "schema_version": SCHEMA_VERSION,
        "source": "inputs" if target else "logs",
        "crashes": _total(findings, target),
        "bugs": [_bug(bug, findings, target) for bug in findings.bugs()],
        "others": (
            {"input": file_object(file), "outcome": outcome, "detail": detail}
            for file, outcome, detail in misses
        ),
    }


def _json_pieces(value: object, margin: str) -> Iterator[str]:
    """Yield the JSON for VALUE, whose lines after the first start with MARGIN."""
    members: Iterable[tuple[str, object]]
    if isinstance(value, dict):
        brackets, members = "{}", ((f"{json.dumps(k)}: ", v) for k, v in value.items())
    elif isinstance(value, list | Iterator):
        brackets, members = "[]", (("", member) for member in value)
    else:
        yield json.dumps(value)
        return
    yield brackets[0]
    comma = ""
    for label, member in members:
        yield f"{comma}\n{margin}  {label}"
        yield from _json_pieces(member, f"{margin}  ")
        comma = ","
    yield f"\n{margin}{brackets[1]}" if comma else brackets[1]


def write_json(value: object) -> None:
    """Print VALUE for programs.  Unlike with `json.dump', an iterator may stand for
    a list, which then need not fit in memory."""
    sys.stdout.writelines(_json_pieces(value, ""))
    print()
