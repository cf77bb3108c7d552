# Write the account of an audit, as text or as JSON.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from collections.abc import Iterator
from typing import NamedTuple

from rezzan_triage import output
from rezzan_triage.bugs import Bug
from rezzan_triage.inputs import Input

from . import modules
from .audit import Audit
from .checks import Abilities

_INPUTS = ("input", "inputs")


class _Note(NamedTuple):
    """Something that the sanitizer said, and how often."""

    text: str
    inputs: int
    smallest: Input

    def line(self) -> str:
        """Return the note for people."""
        example = "" if self.inputs == 1 else "such as "
        inputs = output.count(self.inputs, *_INPUTS)
        return f"  {inputs}, {example}{self.smallest.path}: {self.text}"

    def json(self, name: str) -> dict[str, object]:
        """Return the note for programs, with its text under NAME."""
        smallest = output.file_object(self.smallest)
        return {name: self.text, "count": self.inputs, "smallest": smallest}


def _notes(audit: Audit) -> tuple[list[_Note], list[_Note]]:
    """Return the reasons for which AUDIT had no verdict on uninitialized values,
    and its other notes; the commonest first."""
    reasons: list[_Note] = []
    others: list[_Note] = []
    for text, count in sorted(audit.notes.counts().items(), key=lambda n: -n[1]):
        reason = modules.no_verdict(text)
        smallest = next(audit.notes.entries(text))[0]
        note = _Note(reason or text, count, smallest)
        (reasons if reason else others).append(note)
    return reasons, others


def bug_lines(audit: Audit, number: int, bug: Bug) -> Iterator[str]:
    """Yield the text for BUG, which is NUMBER among those of AUDIT."""
    return output.bug_lines(number, bug, audit.findings, audit.target, _INPUTS)


def _bugs(audit: Audit, shown: bool) -> Iterator[str]:
    """Yield the text for the bugs of AUDIT.  If they were SHOWN as they were found,
    keep their numbers and leave out their reports."""
    findings = audit.findings
    if not shown:
        for number, bug in enumerate(findings.bugs(), 1):
            yield from bug_lines(audit, number, bug)
        return
    numbers = {identity: n for n, identity in enumerate(findings.by_identity, 1)}
    yield from ("Summary", "")
    for bug in findings.bugs():
        yield f"{numbers[bug.identity]}. {output.title(bug)}"
        yield from output.fact_lines(bug, findings, audit.target, _INPUTS)


def lines(audit: Audit, shown: bool) -> Iterator[str]:
    """Yield the text for AUDIT, whose bugs were SHOWN as they were found or not."""
    yield from _bugs(audit, shown)
    yield from output.miss_lines(audit.findings, output.MISSES)
    remarks = list(output.asides(audit.findings, output.MISSES).values())

    if audit.other:
        ours, theirs = audit.target.command[0], audit.other.command[0]
        differences = audit.differences.counts().get("", 0)
        remarks.append(f"{output.count(differences, 'difference')} from {theirs}")
        if differences:
            inputs = output.count(differences, *_INPUTS)
            yield f"{inputs} on which {theirs} gives another verdict:"
            for file, (our, their) in audit.differences.entries(""):
                yield f"  {file.path}"
                yield f"    {ours}: {our.detail}"
                yield f"    {theirs}: {their.detail}"
            yield ""

    reasons, others = _notes(audit)
    if reasons:
        yield "No verdict on uninitialized values, for part of the run:"
        yield from (*map(_Note.line, reasons), "")
    if others:
        yield "The sanitizer also said:"
        yield from (*map(_Note.line, others), "")
    if audit.waiting:
        remarks.append(f"{audit.waiting} more not replayed")
    total = output.count(audit.replayed, *_INPUTS)
    yield output.closing_line(total, audit.findings, remarks)


def document(audit: Audit, abilities: list[Abilities]) -> dict[str, object]:
    """Return AUDIT, whose builds have ABILITIES, for `write_json'."""
    reasons, others = _notes(audit)
    return output.document(audit.findings, audit.target) | {
        "replayed": audit.replayed,
        "not_replayed": audit.waiting,
        "build": abilities[0].json(),
        "against": abilities[1].json() if audit.other else None,
        "differences": (
            {
                "input": output.file_object(file),
                "ours": our.json(),
                "theirs": their.json(),
            }
            for file, (our, their) in audit.differences.entries("")
        ),
        "no_verdict": [reason.json("reason") for reason in reasons],
        "notes": [note.json("note") for note in others],
    }
