# Read sanitizer reports, and decide which of them tell of the same bug.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from .frames import Frame, parse_place, parse_stack, without_tag

# A longer line or report is cut.  A report of 256 frames has about 30 KiB.
MAX_LINE = 1 << 16
MAX_REPORT = 1 << 20
_MAX_MESSAGE = 500

# The errors that have no name in their reports' first lines.
LEAK = "memory-leak"
UNDEFINED = "undefined-behavior"

UNINITIALIZED = "use-of-uninitialized-value"
POINTER_PAIR = "invalid-pointer-pair"

# These are searched for, as a system log puts a prefix on each line.
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_HEADER = re.compile(r"(?:==\d{1,10}==\s*)?(?:ERROR|WARNING): \w+Sanitizer: (\S+)")
_UBSAN_HEADER = re.compile(r"(?<!\S)(\S+:\d{1,10}|<unknown>): runtime error: (.*)")
_SUMMARY = re.compile(r"SUMMARY: \w+Sanitizer: ([A-Za-z][\w-]*)?")
_ACCESS = re.compile(r"\b(READ|WRITE) (?:of size|of unknown size|memory access)")
_FRAME = re.compile(r"(?:^|\s)#(\d{1,6})\s+(0x[0-9a-f]+)\s*(.*)")
_ALLOCATION = re.compile(r"allocated by thread .* here:")
_ORIGIN = re.compile(r"Uninitialized value was created by (.*?):?$", re.MULTILINE)
_LEAK = re.compile(r"(Direct|Indirect) leak of \d+ byte")
_DEFINITION = re.compile(r"\[[12]\] size=\d+ '(.*?)' (.*?)(?: in /.*| in \S+)?$")
# UBSan's notes, and the memory and the marks that it shows under them.
_UBSAN_DETAIL = re.compile(
    r": note: |(?: +[0-9a-f]{2}){4}$|\^~*$|vptr|cannot be printed"
)

# A fault on fetching an instruction, and one on a jump that was refused.
_BAD_PC = re.compile(r"SEGV on unknown address (0x[0-9a-f]+) \(pc \1 ")
_BAD_JUMP = "jump or return to a wild address"

# What the C and C++ libraries say before they abort.
_LAST_WORDS = re.compile(
    r"(?<!\S)\S+:\d{1,10}: .{0,1000}?Assertion [`'].*' failed\.$"
    r"|terminate called .*|\*\*\* [a-z ]+ detected \*\*\*"
)


# What a sanitizer says outside its reports, mostly of a check that it cannot make.
LSAN_FAILURE = "LeakSanitizer has encountered a fatal error"
_NOTE = re.compile(f"ReZZan: (.+)|({LSAN_FAILURE})")
_ADDRESS = re.compile(r"\b0x[0-9a-f]+")
_MAX_NOTES = 32


def _own(stack: list[Frame]) -> list[Frame]:
    """Return the program's frames in STACK, or all if it has none."""
    return [frame for frame in stack if not frame.system] or stack


@dataclass(slots=True)
class Origin:
    """Where an uninitialized value came from."""

    kind: str  # Such as "a heap allocation".
    stack: list[Frame]

    def culprits(self, depth: int) -> list[Frame]:
        """Return the top DEPTH of the program's frames."""
        return _own(self.stack)[:depth]


@dataclass(slots=True)
class Report:
    """A report's text, and the facts by which it is grouped."""

    error: str
    access: str | None = None
    wild_jump: bool = False
    message: str | None = None  # What UBSan, or the cause of an abort, said.
    stack: list[Frame] = field(default_factory=list)
    allocation: list[Frame] = field(default_factory=list)
    leaks: list[list[Frame]] = field(default_factory=list)
    origin: Origin | None = None
    text: str = ""

    @property
    def after_the_fact(self) -> bool:
        """Whether the stack shows where damage was found, not where it was done."""
        return "was overwritten" in self.text

    def culprits(self, depth: int) -> list[Frame]:
        """Return the frames that name the bug, DEPTH of them as a rule."""
        stack = self.stack
        if self.after_the_fact and self.allocation:
            stack = self.allocation
        own = _own(stack)
        if self.error == "stack-overflow":
            # The stack may run out anywhere in a recursion, so go by its cycle.
            cycle = [frame for frame, times in Counter(own).items() if times > 2]
            if cycle:
                return sorted(cycle, key=str)
        return own[:depth]

    def identity(self, depth: int) -> str:
        """Return a name shared by the reports whose top DEPTH frames agree."""
        # Which instruction of a recursion meets the stack's end is chance.
        access = None if self.error == "stack-overflow" else self.access
        facts = [self.error, access or "", *map(str, self.culprits(depth))]
        # The compiler may give several assertions one call.
        if self.error == "ABRT" and self.message:
            facts.append(self.message)
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]

    def by_bug(self, depth: int) -> dict[str, "Report"]:
        """Return this report by its identity, or one for each place that leaks."""
        parts = [replace(self, stack=stack, leaks=[]) for stack in self.leaks]
        return {part.identity(depth): part for part in parts or [self]}


def _stacks(lines: list[str]) -> Iterator[tuple[str, list[Frame]]]:
    """Yield each stack in LINES, with the text since the one before."""
    caption: list[str] = []
    frames: list[tuple[int, str]] = []
    for line in lines:
        if match := _FRAME.search(line):
            frames.append((int(match[2], 16), match[3]))
        elif line.strip():
            if frames or (caption and _LEAK.search(line)) or line.endswith("here:"):
                yield "\n".join(caption), parse_stack(frames)
                caption, frames = [], []
            caption.append(line)
    yield "\n".join(caption), parse_stack(frames)


def _leaks(stacks: list[tuple[str, list[Frame]]]) -> list[list[Frame]]:
    """Return those of STACKS that allocated the roots of what leaked."""
    kinds = [(m[1], s) for caption, s in stacks if (m := _LEAK.search(caption))]
    direct = [stack for kind, stack in kinds if kind == "Direct"]
    # A cycle has no root.  Its report's order changes with the blocks' sizes.
    indirect = sorted((s for _, s in kinds), key=lambda stack: list(map(str, stack)))
    return direct or indirect[:1]


def _definitions(lines: list[str]) -> list[Frame]:
    """Return the definitions of a global that LINES name, in a fixed order."""
    matches = filter(None, map(_DEFINITION.search, lines))
    return sorted((replace(parse_place(m[2]), function=m[1]) for m in matches), key=str)


def _build(lines: list[str], last_words: str | None) -> Report:
    """Return the report made of LINES, which followed LAST_WORDS."""
    stacks = list(_stacks(lines))
    caption, stack = stacks[0]
    text = "\n".join(map(without_tag, lines)).rstrip() + "\n"
    report = Report(UNDEFINED, stack=stack, text=text)
    header = _HEADER.match(lines[0])
    if not header:
        place, _, message = lines[0].partition(": runtime error: ")
        report.message = message[:_MAX_MESSAGE]
        report.stack = stack or [parse_place(place)]
        return report
    if "detected memory leaks" in lines[0]:
        report.error, report.leaks = LEAK, _leaks(stacks)
        return report

    summary = _SUMMARY.search(lines[-1])
    report.error = (summary and summary[1]) or header[1].rstrip(":")
    report.allocation = next((s for c, s in stacks if _ALLOCATION.search(c)), [])
    origins = (Origin(m[1], s) for c, s in stacks if (m := _ORIGIN.search(c)))
    report.origin = next(origins, None)
    if report.error == "odr-violation":
        # The stack is the dynamic linker's.
        report.stack = _definitions(lines) or stack
    elif _BAD_PC.search(lines[0]):
        report.wild_jump, report.stack = True, stack[1:]
    elif _BAD_JUMP in caption:
        report.wild_jump = True
    elif access := _ACCESS.search(caption):
        report.access = access[1].lower()
    if report.error == "ABRT" and last_words:
        report.message = last_words[:_MAX_MESSAGE]
    return report


def _continues_ubsan(line: str) -> bool:
    """Return whether LINE may belong to a report of UBSan's, which has no end."""
    return not line or any(p.search(line) for p in (_FRAME, _SUMMARY, _UBSAN_DETAIL))


def last_words_in(line: str) -> str | None:
    """Return the part of LINE that tells why the program aborts, if any."""
    match = _LAST_WORDS.search(line[-4 * _MAX_MESSAGE :])
    return match[0] if match else None


def parse(lines: Iterable[str], last_words: str | None = None) -> Iterator[Report]:
    """Yield each report among LINES, even one that was cut short.  LAST_WORDS are
    the program's, if they went elsewhere."""
    held: list[str] = []
    size, from_ubsan = 0, False
    for raw in lines:
        line = _COLOUR.sub("", raw).replace("\N{NO-BREAK SPACE}", " ").rstrip()
        header = _HEADER.search(line) or _UBSAN_HEADER.search(line)
        if held and (header or (from_ubsan and not _continues_ubsan(line))):
            yield _build(held, last_words)
            held, last_words = [], None
        if header:
            held, size = [line[header.start() :]], 0
            from_ubsan = header.re is _UBSAN_HEADER
        elif held:
            held.append(line)
            size += len(line) + 1
            if size > MAX_REPORT or _SUMMARY.search(line):
                yield _build(held, last_words)
                held, last_words = [], None
        else:
            last_words = last_words_in(line) or last_words
    if held:
        yield _build(held, last_words)


def notes_in(lines: Iterable[str]) -> frozenset[str]:
    """Return the sanitizer's notes among LINES, without what varies by the run."""
    notes: set[str] = set()
    for match in filter(None, map(_NOTE.search, lines)):
        note = (match[1] or match[2]).rstrip()[:_MAX_MESSAGE]
        notes.add(_ADDRESS.sub("ADDRESS", note))
        if len(notes) == _MAX_NOTES:
            break
    return frozenset(notes)


def lines_of(path: str) -> Iterator[str]:
    """Yield the lines of the log at PATH."""
    with open(path, encoding="utf-8", errors="backslashreplace") as stream:
        yield from iter(lambda: stream.readline(MAX_LINE), "")


def read(path: str, last_words: str | None = None) -> Iterator[Report]:
    """Yield each report in the file at PATH.  LAST_WORDS are as for `parse'."""
    return parse(lines_of(path), last_words)
