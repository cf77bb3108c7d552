# Read the lines of a stack, and tell the program's frames from the system's.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import re
from dataclasses import dataclass, field, replace

_MODULE = re.compile(r"(?:in (.*?) )?\((/.*|[^()]*)\+(0x[0-9a-f]+)\)")
_LINE = re.compile(r":(\d{1,10})(?::\d{1,10})?$")
# Both a function and its file may hold spaces.  The first of these to match
# parts them: at an absolute path, after C++ parameters, or after a name.
_FUNCTION_AND_FILE = [
    re.compile(r"in (.+?) (\.{0,2}/.*)"),
    re.compile(r"in (.+[)>](?: const| volatile| &&?| \[clone [^]]*\])*) (.+)"),
    re.compile(r"in (\S+) (.+)"),
]

# Frames of the C and C++ libraries, of sanitizers and of the driver for
# harnesses.  The bug is elsewhere.
_SYSTEM_MODULE = re.compile(
    r"/(?:lib(?:c|m|stdc\+\+|gcc_s|zzan|asan|ubsan)|ld-linux[\w-]*)\.so[.\d]*$"
)
_SYSTEM_FILE = re.compile(
    r"^/usr/include/|^(?:\.\./)+sysdeps/|/glibc-\d[^/]*/"
    r"|/(?:libsanitizer|libstdc\+\+-v3|libgcc|afl-glue/harness)/"
    r"|/fuzzer/FuzzedDataProvider\.h$"
)
# A static program has no other sign of them.
_SYSTEM_FUNCTION = re.compile(
    r"__(?:interceptor|asan|ubsan|sanitizer|libc|GI|pthread|assert|cxa)_"
    r"|(?:__cxxabiv1|__gnu_cxx)::|std::(?:terminate\(|__throw_|__glibcxx_assert)"
    r"|(?:_start|abort|raise|gsignal|__(?:fortify|chk|stack_chk)_fail)(?:$|\.)"
)

# Debian's and Ubuntu's debug files give glibc's sources relative to its top.
_GLIBC_FILE = re.compile(
    r"(?:\.\.?/)*(?:argp|assert|catgets|csu|ctype|debug|dirent|dlfcn|elf|gmon|grp"
    r"|gshadow|iconv|inet|intl|io|libio|locale|login|malloc|math|misc|nptl|nscd"
    r"|nss|posix|pwd|resolv|resource|rt|setjmp|shadow|signal|socket|stdio-common"
    r"|stdlib|string|sunrpc|sysdeps|sysvipc|termios|time|wcsmbs|wctype)/[^/]+$"
    r"|(?:\.\.?/)*sysdeps/"
)
# Linux maps shared libraries above this, and a program below.
_LIBRARY_AREA = 0x7000_0000_0000


@dataclass(frozen=True, slots=True)
class Frame:
    """One line of a stack, with whatever it says of its place."""

    function: str | None = None
    file: str | None = None
    line: int | None = None
    module: str | None = None
    offset: str | None = None
    in_glibc: bool = field(default=False, compare=False)

    @property
    def system(self) -> bool:
        """Whether the frame is a system library's and not the program's."""
        return bool(
            self.in_glibc
            or _SYSTEM_MODULE.search(self.module or "")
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


def _split_line(text: str) -> tuple[str, int | None]:
    """Return TEXT without the line and column at its end, and that line."""
    match = _LINE.search(text)
    return (text[: match.start()], int(match[1])) if match else (text, None)


def parse_place(text: str) -> Frame:
    """Return the frame for TEXT, which is a file, a line and perhaps a column."""
    file, line = _split_line(text)
    return Frame(file=file, line=line) if line else Frame()


def _parse_frame(text: str) -> Frame:
    """Return the frame that TEXT, the part of its line after the pc, describes."""
    text = text.partition(" (BuildId: ")[0].strip()
    if match := _MODULE.fullmatch(text):
        return Frame(function=match[1], module=match[2], offset=match[3])
    text, line = _split_line(text)
    for pattern in _FUNCTION_AND_FILE:
        if match := pattern.fullmatch(text):
            return Frame(function=match[1], file=match[2], line=line)
    return Frame(function=text[3:] if text.startswith("in ") else None)


def parse_stack(lines: list[tuple[int, str]]) -> list[Frame]:
    """Return the frames of LINES, each of which is a pc and the text after it."""
    stack = [(pc, _parse_frame(text)) for pc, text in lines]
    # What was inlined there is glibc's too, whatever its file is called.
    glibc = {
        pc
        for pc, frame in stack
        if pc >= _LIBRARY_AREA and _GLIBC_FILE.match(frame.file or "")
    }
    return [replace(f, in_glibc=True) if pc in glibc else f for pc, f in stack]
