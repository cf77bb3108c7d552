"""The part that times whole processes, for tools that work outside the program."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import json
from functools import partial
from typing import NamedTuple

from . import bare, exemptions, inputs, subjects
from .builds import BUILDS, FUZZING_ENVIRONMENT
from .process import Command, require_commands, succeed
from .results import Part
from .session import Session
from .subjects import Subject
from .workshop import Workshop


class Timing(NamedTuple):
    """What a command took, in seconds, and what it printed."""

    wall: float
    cpu: float
    output: str
    complaints: str


def timed(shop: Workshop, command: Command) -> Timing:
    """Run COMMAND under tools/timer.c."""
    done = succeed([shop.tool("timer", "timer.c"), *command], env=FUZZING_ENVIRONMENT)
    output, _, figures = done.stdout.decode().rstrip().rpartition("\n")
    complaints = done.stderr.decode(errors="replace")
    return Timing(**json.loads(figures), output=output, complaints=complaints)


def complaints(timings: dict[str, list[Timing]]) -> list[str]:
    """Return the start of what each build in TIMINGS first wrote to standard error.

    A twin that gives up says so there, and the time is then that of less work.
    """
    remarks = []
    for build, samples in timings.items():
        if texts := [text for each in samples if (text := each.complaints.strip())]:
            first = texts[0].splitlines()[0]
            share = f"{len(texts)} of {len(samples)} rounds"
            remarks.append(f'{BUILDS[build].title} says "{first}" in {share}')
    return remarks


def _measure(session: Session, part: Part, subject: Subject) -> None:
    """Add to PART the milliseconds of SUBJECT's long run."""
    shop = session.shop
    maker, count = bare.LONG_RUNS[subject]
    programs = session.prepare(partial(subjects.program, shop, subject))
    arguments: Command = ["work", str(count), *inputs.files(shop, maker)]

    def take(build: str, _: int) -> Timing:
        return timed(shop, [*BUILDS[build].launcher, programs[build], *arguments])

    # A twin runs beside its program, so it gets a core if there is one.
    timings = session.measure(
        f"{subject.name}: whole runs", session.form.rounds, take, pinned=False
    )
    rows = timings.items()
    bare.require_one_result(subject, {b: {t.output for t in ts} for b, ts in rows})
    part.add("uninit-wall", subject.title, {b: [t.wall * 1e3 for t in ts] for b, ts in rows})
    part.add("uninit-cpu", subject.title, {b: [t.cpu * 1e3 for t in ts] for b, ts in rows})
    part.remarks[subject.title] = [
        *exemptions.remarks(session.builds, subject.name),
        *complaints(timings),
    ]


def long_runs(session: Session, part: Part) -> None:
    """Measure the wall-clock and CPU time of the long runs, with every child's."""
    require_commands(build.launcher[0] for build in session.builds if build.launcher)
    for subject in session.chosen(bare.LONG_RUNS):
        _measure(session, part, subject)
