# Find out which of the files that a build made are instrumented.
#
# The plugins leave a section each in whatever they compile, so the
# answer comes from the files, whichever way they were built.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from . import output_of

CHECKS_SECTION = "rezzan_units"
GUARDS_SECTION = "__sancov_guards"
GUARD_SIZE = 4

# The name, size and flags in a line of `readelf --wide --section-headers'.
SECTION = re.compile(
    r"^ *\[ *\d+\] (\S+) +\S+ +\w{8,} \w+ (\w+) \w\w +([A-Za-z]*) ", re.MULTILINE
)


class Kind(Enum):
    """What a file of machine code is."""

    PROGRAM = "program"
    LIBRARY = "library"
    ARCHIVE = "archive"
    OBJECT = "object"


@dataclass(frozen=True)
class Binary:
    """A file of machine code at PATH, within a package or a build tree."""

    path: Path
    kind: Kind
    checks: bool
    coverage: bool
    lines: bool
    edges: int

    @property
    def lacks(self) -> list[str]:
        """Return the names of what the file should have and does not."""
        wanted = {"checks": self.checks, "coverage": self.coverage, "lines": self.lines}
        return [name for name, present in wanted.items() if not present]


def describe(path: Path) -> str:
    """Return readelf's account of PATH, or nothing if it is no binary."""
    with path.open("rb") as file:
        if not file.read(8).startswith((b"\x7fELF", b"!<arch>")):
            return ""
    # It fails on a file that is damaged on purpose, such as a test's input.
    command = ["readelf", "--wide", "--file-header", "--sections", "--dynamic", path]
    result = subprocess.run(
        [str(word) for word in command],
        env=os.environ | {"LC_ALL": "C"},
        capture_output=True,
        check=False,
    )
    return os.fsdecode(result.stdout)


def kind_of(description: str) -> Kind:
    """Return the kind of the file with readelf's DESCRIPTION."""
    if description.lstrip().startswith("File: "):
        return Kind.ARCHIVE
    if re.search(r"Type: +REL ", description):
        return Kind.OBJECT
    if re.search(r"Type: +EXEC |\(FLAGS_1\).* PIE", description):
        return Kind.PROGRAM
    return Kind.LIBRARY


def examine(top: Path, path: Path) -> Binary | None:
    """Return what PATH, below TOP, is, unless it holds no machine code."""
    description = describe(path)
    sections = [(n, int(size, 16), f) for n, size, f in SECTION.findall(description)]
    if not any(size and "X" in flags for _, size, flags in sections):
        return None
    names = {name for name, _, _ in sections}
    guards = sum(size for name, size, _ in sections if name == GUARDS_SECTION)
    return Binary(
        path=path.relative_to(top),
        kind=kind_of(description),
        checks=CHECKS_SECTION in names,
        coverage=GUARDS_SECTION in names,
        lines=".debug_line" in names,
        edges=guards // GUARD_SIZE,
    )


def files_below(top: Path) -> Iterator[Path]:
    """Yield the readable, regular files below TOP, in order."""
    for path in sorted(top.rglob("*")):
        if not path.is_symlink() and path.is_file() and os.access(path, os.R_OK):
            yield path


def binaries_in(package: Path) -> list[Binary]:
    """Return the binaries that PACKAGE ships."""
    with tempfile.TemporaryDirectory(dir=package.parent) as folder:
        top = Path(folder)
        output_of("dpkg-deb", "--extract", package, top)
        found = (
            examine(top, path)
            for path in files_below(top)
            if not path.is_relative_to(top / "usr/lib/debug")
        )
        return [binary for binary in found if binary]


def plain_objects(tree: Path, started: float) -> list[Path]:
    """Return the objects made in TREE since STARTED that no plugin saw.

    One of these may lie within a program that is otherwise instrumented.
    """
    found = (
        examine(tree, path)
        for path in files_below(tree)
        if path.suffix == ".o" and path.stat().st_mtime >= started
    )
    return [b.path for b in found if b and not (b.checks or b.coverage)]
