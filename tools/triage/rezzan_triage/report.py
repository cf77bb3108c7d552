# Read sanitizer reports, and decide which of them tell of the same bug.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

# A longer line or report is cut.  A report of 256 frames has about 30 KiB.
MAX_LINE = 1 << 16
MAX_REPORT = 1 << 20

# These are searched for, as a system log puts a prefix on each line.
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_HEADER = re.compile(r"(?:==\d{1,10}==\s*)?(?:ERROR|WARNING): \w+Sanitizer: (\S+)")
_SUMMARY = re.compile(r"SUMMARY: \w+Sanitizer: ([A-Za-z][\w-]*)?")
_ACCESS = re.compile(r"\b(READ|WRITE) (?:of size|of unknown size|memory access)")
_FRAME = re.compile(r"(?:^|\s)#(\d{1,6})\s+0x[0-9a-f]+\s*(.*)")
_ALLOCATION = re.compile(r"allocated by thread .* here:")

_MODULE = re.compile(r"(?:in (.*?) )?\((/.*|[^()]*)\+(0x[0-9a-f]+)\)")
_LINE = re.compile(r":(\d{1,10})(?::\d{1,10})?$")
# Both a function and its file may hold spaces.  The first of these to match
# parts them: at an absolute path, after C++ parameters, or after a name.
_FUNCTION_AND_FILE = [
    re.compile(r"in (.+?) (\.{0,2}/.*)"),
    re.compile(r"in (.+[)>](?: const| volatile| &&?| \[clone [^]]*\])*) (.+)"),
    re.compile(r"in (\S+) (.+)"),
]

# Frames of the C and C++ libraries and of sanitizers.  The bug is the caller's.
_SYSTEM_MODULE = re.compile(r"/lib(?:c|stdc\+\+|gcc_s|zzan|asan)\.so[.\d]*$")
_SYSTEM_FILE = re.compile(r"^/usr/include/|^(?:\.\./)+sysdeps/|/libsanitizer/")
_SYSTEM_FUNCTION = re.compile(r"__(?:interceptor|asan|sanitizer|libc|GI)_|_start$")


@dataclass(frozen=True, slots=True)
class Frame:
    """One line of a stack, with whatever it says of its place."""

    function: str | None = None
    file: str | None = None
    line: int | None = None
    module: str | None = None
    offset: str | None = None

    @property
    def system(self) -> bool:
        """Whether the frame is a system library's and not the program's."""
        return bool(
            _SYSTEM_MODULE.search(self.module or "")
            or _SYSTEM_FILE.search(self.file or "")
            or _SYSTEM_FUNCTION.match(self.function or "")
        )

    def __str__(self) -> str:
        if self.module:
            place = f"{self.module}+{self.offset}"
        elif self.line:
            place = f"{self.file}:{self.line}"
        else:
            place = self.file or "an unknown place"
        return f"{place} in {self.function}" if self.function else place


@dataclass(slots=True)
class Report:
    """A report's text, and the facts by which it is grouped."""

    error: str
    access: str | None = None
    stack: list[Frame] = field(default_factory=list)
    allocation: list[Frame] = field(default_factory=list)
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
        own = [frame for frame in stack if not frame.system] or stack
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
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def parse_frame(text: str) -> Frame:
    """Return the frame that TEXT, the part of its line after the pc, describes."""
    text = text.partition(" (BuildId: ")[0].strip()
    if match := _MODULE.fullmatch(text):
        return Frame(function=match[1], module=match[2], offset=match[3])
    line = None
    if match := _LINE.search(text):
        text, line = text[: match.start()], int(match[1])
    for pattern in _FUNCTION_AND_FILE:
        if match := pattern.fullmatch(text):
            return Frame(function=match[1], file=match[2], line=line)
    return Frame(function=text[3:] if text.startswith("in ") else None)


def _build(error: str, lines: list[str]) -> Report:
    """Return the report made of LINES, whose header names ERROR."""
    report = Report(error.rstrip(":"), text="\n".join(lines).rstrip() + "\n")
    stack: list[Frame] | None = report.stack
    for line in lines[1:]:
        if match := _FRAME.search(line):
            if stack is not None:
                stack.append(parse_frame(match[2]))
        elif match := _SUMMARY.search(line):
            report.error = match[1] or report.error
        elif _ALLOCATION.search(line):
            stack = report.allocation
        elif stack is report.stack and not stack and (match := _ACCESS.search(line)):
            report.access = match[1].lower()
        elif line.strip() and (stack or line.endswith("here:")):
            stack = None
    return report


def parse(lines: Iterable[str]) -> Iterator[Report]:
    """Yield each report among LINES, even one that was cut short."""
    error = ""
    held: list[str] = []
    size = 0
    for raw in lines:
        line = _COLOUR.sub("", raw).replace("\N{NO-BREAK SPACE}", " ").rstrip()
        if header := _HEADER.search(line):
            if held:
                yield _build(error, held)
            error, held, size = header[1], [line[header.start() :]], 0
        elif held:
            held.append(line)
            size += len(line) + 1
            if size > MAX_REPORT or _SUMMARY.search(line):
                yield _build(error, held)
                held = []
    if held:
        yield _build(error, held)


def read(path: str) -> Iterator[Report]:
    """Yield each report in the file at PATH."""
    with open(path, encoding="utf-8", errors="backslashreplace") as stream:
        yield from parse(iter(lambda: stream.readline(MAX_LINE), ""))
