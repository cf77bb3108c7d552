"""The ignore lists of subjects in which a costly check finds a real error."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from collections.abc import Iterable
from dataclasses import replace

from .builds import Build
from .workshop import BENCH

FOLDER = BENCH / "subjects"


def applied(build: Build, name: str) -> Build:
    """Return BUILD as it compiles the sources called NAME: with their list, if any."""
    path = FOLDER / f"{name}.ignore"
    return replace(build, ignore_list=path) if build.costly and path.exists() else build


def remarks(builds: Iterable[Build], name: str) -> list[str]:
    """Return what each of BUILDS leaves unchecked in the sources called NAME."""
    said = []
    for build in builds:
        if path := applied(build, name).ignore_list:
            lines = map(str.strip, path.read_text("utf-8-sig").splitlines())
            entries = [line for line in lines if line and not line.startswith("#")]
            said.append(f"{build.title} has the ignore list {' '.join(entries)}")
    return said
