# Read the lines of a stack, and tell the program's frames from the system's.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import ctypes
import os
import re
from dataclasses import dataclass, field, replace

# A frame with a source file does not say which module it is in.  So a replay
# asks for this form, and the tag is taken out of the report's text again.
_MODULE_TAG = " [in module] "
FORMAT = f"    #%n %p %F %L{_MODULE_TAG}%m"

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
    r"/(?:lib(?:c|m|mvec|resolv|stdc\+\+|gcc_s|zzan|asan|ubsan)|ld-linux[\w-]*)"
    r"\.so[.\d]*$"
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
# The functions of glibc that start a thread, and the system's private ones.
_THREAD_STARTS = ("__libc_start_call_main", "start_thread")
_PRIVATE_NAME = re.compile(r"__|_IO_|_Unwind_")
_LIBC = ctypes.CDLL("libc.so.6")

# A log has no tags, so there glibc is told by its sources.  Debian's and Ubuntu's
# debug files give them relative to its top.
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
    in_system_library: bool = field(default=False, compare=False)

    @property
    def system(self) -> bool:
        """Whether the frame is a system library's and not the program's."""
        return bool(
            self.in_system_library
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


def without_tag(line: str) -> str:
    """Return LINE as it would be without FORMAT."""
    return line.partition(_MODULE_TAG)[0]


def _guess_glibc(stack: list[tuple[int, Frame]]) -> set[int]:
    """Return the pcs in STACK whose sources look like glibc's."""
    # Without its debug files, none of its frames has a source.
    if any("/libc.so" in (frame.module or "") for _, frame in stack):
        return set()
    return {
        pc
        for pc, frame in stack
        if pc >= _LIBRARY_AREA and _GLIBC_FILE.match(frame.file or "")
    }


def _system_name_p(name: str) -> bool:
    """Return whether a function called NAME is one of the system's."""
    public = name.isascii() and name.isidentifier() and hasattr(_LIBC, name)
    return public or bool(_PRIVATE_NAME.match(name))


def _static_libc(stack: list[tuple[int, Frame]]) -> set[int]:
    """Return the pcs in STACK of the system's libraries, if those are linked
    statically.  They have no sources, and the program calls them by name."""
    found: set[int] = set()
    static = called_from_source = inside = False
    for pc, frame in reversed(stack):
        if frame.file:
            called_from_source, inside = static, False
        elif frame.function in _THREAD_STARTS:
            static = not os.path.basename(frame.module or "").startswith("libc.so")
        elif called_from_source and (inside or _system_name_p(frame.function or "")):
            inside = True
            found.add(pc)
    return found


def parse_stack(lines: list[tuple[int, str]]) -> list[Frame]:
    """Return the frames of LINES, each of which is a pc and the text after it."""
    stack = [(pc, _parse_frame(without_tag(text))) for pc, text in lines]
    # What was inlined at a pc is the library's too, whatever its file is called.
    if any(_MODULE_TAG in text for _, text in lines):
        system = {pc for pc, text in lines if _SYSTEM_MODULE.search(text)}
    else:
        system = _guess_glibc(stack)
    system |= _static_libc(stack)
    return [replace(f, in_system_library=pc in system) for pc, f in stack]
