# Find the programs and libraries that a command runs, and how each was built.
#
# The command may be a script, such as libtool's, and its checks may lie in a
# library that it opens.  So it is run once, and the dynamic linker names the files.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import dataclasses
import enum
import mmap
import os
import re
import shutil
import struct
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rezzan_triage import TriageError, report, settings
from rezzan_triage.frames import Frame
from rezzan_triage.replay import Miss, Target


class Unit(enum.IntFlag):
    """The rezzan_unit_flags of rezzan-abi.h that tell of checks."""

    BYTE = 1
    WORD = 2
    WIDE = 4
    UNINIT = 16
    BOUNDS = 32


UNITS_SECTION = b"rezzan_units"

REZZAN = "ReZZan"
ASAN = "AddressSanitizer"
LSAN = "LeakSanitizer"
MSAN = "MemorySanitizer"
# By what text a file shows that it holds or calls each sanitizer's runtime.
_MARKS = {
    REZZAN: b"\0ReZZanSanitizer\0",
    ASAN: b"__asan_init\0",
    MSAN: b"__msan_init\0",
    LSAN: b"__lsan_init\0",
}

_ELF_MAGIC = b"\x7fELF\x02\x01"  # With 64 bits, the lowest byte first.
# Of a file: where its section headers are, their number, and which has the names.
_FILE_HEADER = struct.Struct("<40xQ12xHH")
# Of a section: where its name and its contents are, and its size.
_SECTION_HEADER = struct.Struct("<I20xQQ24x")

_STARTED = re.compile(rb"\t(calling init|initialize program): (.+)")
_NOT_LOADED = re.compile(r"error while loading shared libraries|symbol lookup error")
_NO_VERDICT = re.compile(r"no verdict on uninitialized values[^:]*: (.+)")
_SYSTEM_LIBRARY = re.compile(r"(?:/usr)?/lib(?:64)?/|.*/libzzan-sampler\.so")


class Module(NamedTuple):
    """A program or a shared library."""

    path: str
    units: bytes | None  # The flags of each, or None if it has lost its sections.
    sanitizer: str | None
    users_library: bool


class Survey(NamedTuple):
    """What a run of the command showed."""

    modules: list[Module]
    notes: frozenset[str]

    @property
    def sanitizer(self) -> str | None:
        """The one that the command runs under, if any."""
        present = {module.sanitizer for module in self.modules}
        return next((name for name in _MARKS if name in present), None)


def _units(image: mmap.mmap) -> bytes | None:
    """Return the flags of the units in IMAGE, or None if there is no telling."""
    try:
        table, count, names = _FILE_HEADER.unpack_from(image)
        sections = [
            _SECTION_HEADER.unpack_from(image, table + number * _SECTION_HEADER.size)
            for number in range(count)
        ]
        strings = sections[names][1]
    except (struct.error, IndexError, OverflowError):
        return None
    wanted = UNITS_SECTION + b"\0"
    return b"".join(
        image[start : start + size]
        for name, start, size in sections
        if image[strings + name : strings + name + len(wanted)] == wanted
    )


def _examine(path: str, library: bool) -> Module | None:
    """Return the module at PATH, a LIBRARY or not, if it is one and can be read."""
    try:
        with open(path, "rb") as stream:
            if stream.read(len(_ELF_MAGIC)) != _ELF_MAGIC:
                return None
            image = mmap.mmap(stream.fileno(), 0, prot=mmap.PROT_READ)
    except OSError:
        return None
    with image:
        units = _units(image)
        marked = (name for name, mark in _MARKS.items() if image.find(mark) >= 0)
        sanitizer = REZZAN if units else next(marked, None)
    system = _SYSTEM_LIBRARY.match(path) or Frame(module=path).system
    return Module(path, units, sanitizer, library and not system)


def _started(folder: str) -> Iterator[tuple[str | None, bool]]:
    """Yield each file that the dynamic linker's logs in FOLDER name, and whether
    it is a library."""
    for log in sorted(Path(folder).iterdir()):
        with log.open("rb") as stream:
            for match in filter(None, map(_STARTED.search, stream)):
                name, library = os.fsdecode(match[2]), match[1] == b"calling init"
                yield name if library else shutil.which(name), library


def survey(target: Target, sample: str | None) -> Survey:
    """Return what TARGET runs for the input at SAMPLE, or for an empty one."""
    with (
        tempfile.NamedTemporaryFile(prefix="rezzan-") as empty,
        tempfile.TemporaryDirectory(prefix="rezzan-") as logs,
    ):
        setup = target.setup_of(sample or empty.name)
        tracing = ("LD_DEBUG", "files"), ("LD_DEBUG_OUTPUT", f"{logs}/started")
        setup = dataclasses.replace(setup, variables=setup.variables + tracing)
        found, notes = target.run(sample or empty.name, setup, settings.QUICK, None)
        files = list(_started(logs))
    if isinstance(found, Miss) and _NOT_LOADED.search(found.detail):
        raise TriageError(f"'{target.command[0]}' does not start: {found.detail}")

    # Static programs are in no log.  One may be an argument of `env' or a script.
    arguments = (word for word in target.command[1:] if os.sep in word)
    files += ((shutil.which(word), False) for word in (target.command[0], *arguments))
    distinct = {os.path.realpath(f): (f, library) for f, library in files if f}
    modules = (_examine(*file) for file in distinct.values())
    return Survey([module for module in modules if module], notes)


def no_verdict(note: str) -> str | None:
    """Return the reason in NOTE, if it says that uninitialized values go unseen."""
    match = _NO_VERDICT.match(note)
    return match[1] if match else None


def leaks_lost(notes: frozenset[str]) -> str | None:
    """Return the one of a run's NOTES, if any, which says that leaks go unseen."""
    signs = ("cannot look for leaks", report.LSAN_FAILURE)
    return min((note for note in notes if note.startswith(signs)), default=None)


def heap_lost(notes: frozenset[str]) -> str | None:
    """Likewise for the heap as a whole."""
    signs = (", so the heap ", "has its own malloc")
    return min((n for n in notes if any(sign in n for sign in signs)), default=None)
