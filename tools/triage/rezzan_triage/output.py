# Write the findings as text or as JSON.  Without a target, they come from logs.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import json
import os
import sys
from collections.abc import Iterator

from . import reproducer
from .bugs import Bug, Findings
from .inputs import Input
from .quoting import printable
from .replay import Outcome, Target

# Within a version, members may be added, but none is removed or changes meaning.
SCHEMA_VERSION = 1
_FRAME_MEMBERS = ("function", "file", "line", "module", "offset")

# The singular and plural of each outcome.
_MISSES: dict[Outcome, tuple[str, str]] = {
    "no-report": ("crash without a report", "crashes without a report"),
    "hang": ("input that hangs", "inputs that hang"),
    "no-crash": ("input that no longer crashes", "inputs that no longer crash"),
    "unreadable": ("unreadable file", "unreadable files"),
}
_LOG_MISSES = _MISSES | {"no-report": ("log without a report", "logs without a report")}


def _count(number: int, one: str, many: str = "") -> str:
    """Return NUMBER with the noun ONE, or its plural MANY."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def _total(findings: Findings, target: Target | None) -> int:
    """Return the number of crashes in FINDINGS, or of reports if from logs."""
    total = findings.reports
    if target:
        total += sum(miss.outcome == "no-report" for _, miss in findings.misses)
    return total


def _place(bug: Bug) -> str:
    """Return where BUG is."""
    return str(bug.frames[0]) if bug.frames else "an unknown place"


def _command(bug: Bug, target: Target) -> str:
    """Return the shell command that shows BUG in TARGET."""
    setup = target.setups.of(bug.example.path)
    path = (bug.minimized or bug.example).path
    return reproducer.command(target, setup, path, bug.report.error)


def _sized(file: Input) -> str:
    """Return FILE's name and size."""
    return f"{file.path} ({_count(file.size, 'byte')})"


def _bug_lines(number: int, bug: Bug, target: Target | None) -> Iterator[str]:
    """Yield the text for BUG, which is NUMBER in the list."""
    access = "wild jump" if bug.report.wild_jump else bug.report.access
    error = f"{bug.report.error} ({access})" if access else bug.report.error
    yield f"Bug {number}: {error} at {_place(bug)}"
    if bug.report.message:
        yield f"  Message:   {bug.report.message}"
    if target:
        yield f"  Count:     {_count(bug.count, 'crash', 'crashes')}"
        yield f"  Smallest:  {_sized(bug.example)}"
        if bug.minimized:
            yield f"  Minimized: {_sized(bug.minimized)}, the same bug"
        elif bug.not_minimized:
            yield f"  Minimized: no, {bug.not_minimized}"
        yield f"  Reproduce: {_command(bug, target)}"
    else:
        logs = _count(len(bug.inputs), "log")
        yield f"  Count:     {_count(bug.count, 'report')} in {logs}"
        yield f"  Log:       {bug.example.path}"
    yield ""
    for line in bug.report.text.split("\n"):
        yield f"  {line.expandtabs()}".rstrip()


def _lines(findings: Findings, target: Target | None) -> Iterator[str]:
    """Yield the text for FINDINGS."""
    bugs = findings.bugs()
    for number, bug in enumerate(bugs, 1):
        yield from _bug_lines(number, bug, target)
    asides = []
    for outcome, nouns in (_MISSES if target else _LOG_MISSES).items():
        misses = sorted(pair for pair in findings.misses if pair[1].outcome == outcome)
        if misses:
            asides.append(_count(len(misses), *nouns))
            yield f"{asides[-1]}:"
            yield from (f"  {file.path}: {miss.detail}" for file, miss in misses)
            yield ""
    nouns = ("crash", "crashes") if target else ("report", "reports")
    closing = f"{_count(_total(findings, target), *nouns)}, {_count(len(bugs), 'bug')}"
    yield f"{closing} ({', '.join(asides)})" if asides else closing


def write_text(findings: Findings, target: Target | None) -> None:
    """Print FINDINGS for people."""
    for line in _lines(findings, target):
        print(printable(line))


def _file(file: Input) -> dict[str, object]:
    """Return FILE for JSON, whose strings cannot hold every name."""
    name = os.fsencode(file.path)
    path = name.decode(errors="replace")
    exact = {} if path.encode() == name else {"path_hex": name.hex()}
    return {"path": path, **exact, "size": file.size}


def _bug(bug: Bug, target: Target | None) -> dict[str, object]:
    """Return BUG for JSON."""
    return {
        "id": bug.identity,
        "error": bug.report.error,
        "access": bug.report.access,
        "wild_jump": bug.report.wild_jump,
        "message": bug.report.message,
        "place": _place(bug),
        "frames": [{m: getattr(f, m) for m in _FRAME_MEMBERS} for f in bug.frames],
        "count": bug.count,
        "smallest": _file(bug.example),
        "minimized": _file(bug.minimized) if bug.minimized else None,
        "not_minimized": bug.not_minimized,
        "command": _command(bug, target) if target else None,
        "report": bug.report.text,
        "inputs": [_file(file) for file in sorted(bug.inputs)],
    }


def write_json(findings: Findings, target: Target | None) -> None:
    """Print FINDINGS for programs."""
    document = {
        "schema_version": SCHEMA_VERSION,
        "source": "inputs" if target else "logs",
        "crashes": _total(findings, target),
        "bugs": [_bug(bug, target) for bug in findings.bugs()],
        "others": [
            {"input": _file(file), "outcome": miss.outcome, "detail": miss.detail}
            for file, miss in sorted(findings.misses)
        ],
    }
    json.dump(document, sys.stdout, indent=2)
    print()
