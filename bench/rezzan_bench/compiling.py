"""The part that measures the compiler: its time, and the size of its code."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
from functools import partial
from pathlib import Path

from . import subjects
from .builds import BUILDS, DEEP, LITE, WIDE
from .process import cpu_seconds, run
from .results import Part
from .session import Session
from .subjects import DEMANGLE, DUKTAPE, JSON, STB, ZLIB, Subject

SIZED = (DUKTAPE, STB, JSON, ZLIB, DEMANGLE)
# Duktape would take as long as all of these together.
TIMED = (ZLIB, STB, JSON)


def _kibibytes(objects: list[Path]) -> float:
    """Return the size of the code and initialized data in OBJECTS."""
    text, data, *_ = run(["size", "--totals", *objects]).splitlines()[-1].split()
    return (int(text) + int(data)) / 1024


def _seconds(session: Session, subject: Subject, build: str, _: int) -> float:
    """Return the CPU time that BUILD takes to compile SUBJECT."""
    return sum(
        cpu_seconds(
            [
                *subjects.compile_command(session.shop, subject, BUILDS[build], source),
                "-o",
                os.devnull,
            ]
        )
        for source in subjects.source_files(session.shop, subject)
    )


def compiling(session: Session, part: Part) -> None:
    """Measure the size of each subject's objects, and the time to make some."""
    for subject in session.chosen(SIZED):
        objects = session.prepare(partial(subjects.objects, session.shop, subject))
        part.add(
            "code-size",
            subject.title,
            {build: [_kibibytes(files)] for build, files in objects.items()},
        )
    for subject in session.chosen(TIMED)[: session.scaled(len(TIMED))]:
        take = partial(_seconds, session, subject)
        row = session.without(LITE, WIDE, DEEP).measure(
            f"{subject.name}: compiling", session.form.compile_rounds, take
        )
        part.add("compile-time", subject.title, row)
