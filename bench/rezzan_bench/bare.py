"""The parts with no fuzzer and no coverage: forks, long runs and the worst case."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import json
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from . import exemptions, inputs, subjects
from .builds import BUILDS, FUZZING_ENVIRONMENT
from .process import Failure, run
from .results import Part
from .session import Session
from .subjects import DEMANGLE, DUKTAPE, JSON, LIBCPP, SCAN, STB, THREADS, ZLIB, Subject

FORK_SUBJECTS = (DUKTAPE, STB, JSON, ZLIB, DEMANGLE)
FORKS = 150
# Many short rounds resist noise better than a few long ones.
FORK_ROUNDS_FACTOR = 3

# Each subject's input, and how often to repeat it for some 0.4 s of a plain build.
LONG_RUNS = {
    DUKTAPE: (inputs.large_script, 16),
    STB: (inputs.large_images, 30),
    JSON: (inputs.large_json, 30),
    ZLIB: (inputs.large_json, 30),
}
# The costly checks leave these out, for the time that they take to compile.
LARGER_RUNS = {
    LIBCPP: (inputs.unexpanded_sources, 4),
    THREADS: (inputs.json_lines, 4),
}
# Each subject's rows: what the data holds, the input, and how often to repeat it.
TAG_RUNS = {
    STB: (("0x61", inputs.ordinary_image, 10), ("0xf7", inputs.tag_image, 10)),
    ZLIB: (
        ("0x61", inputs.ordinary_bytes, 8),
        ("0xf7", inputs.tag_bytes, 8),
        ("in turn", inputs.patterned_bytes, 8),
        ("at random", inputs.mixed_bytes, 1),
    ),
    SCAN: (
        ("0x61", inputs.ordinary_bytes, 40),
        ("0xf7", inputs.tag_bytes, 40),
        ("in turn", inputs.patterned_bytes, 40),
        ("at random", inputs.mixed_bytes, 40),
    ),
}


class Cost(NamedTuple):
    """What tools/runner.c prints."""

    seconds: float
    faults: int
    peak: int
    digest: int


def require_one_result(subject: Subject, digests: Mapping[str, set[str]]) -> None:
    """Fail unless the DIGESTS of every build of SUBJECT are the same."""
    if len(set().union(*digests.values())) > 1:
        raise Failure(
            f"the builds of {subject.name} computed different results: {digests}"
        )


def _costs(
    session: Session,
    subject: Subject,
    maker: inputs.Maker,
    mode: str,
    count: int,
    rounds: int,
) -> dict[str, list[Cost]]:
    """Return each build's costs for SUBJECT, in MODE, on COUNT of MAKER's inputs."""
    programs = session.prepare(partial(subjects.program, session.shop, subject))
    files = inputs.files(session.shop, maker)

    def take(build: str, _: int) -> Cost:
        env = {**FUZZING_ENVIRONMENT, **dict(BUILDS[build].environment)}
        return Cost(**json.loads(run([programs[build], mode, str(count), *files], env=env)))

    # Threads contend for the heap only if they run at once.
    costs = session.measure(
        f"{subject.name}: {mode}, {maker.__name__}", rounds, take, pinned=subject != THREADS
    )
    require_one_result(
        subject, {b: {str(c.digest) for c in cs} for b, cs in costs.items()}
    )
    return costs


def forks(session: Session, part: Part) -> None:
    """Measure the microseconds and page faults of a child that runs one small input."""
    rounds = session.form.rounds * FORK_ROUNDS_FACTOR
    for subject in session.chosen(FORK_SUBJECTS):
        costs = _costs(session, subject, subject.seeds, "fork", FORKS, rounds).items()
        part.add(
            "fork-time",
            subject.title,
            {b: [c.seconds * 1e6 / FORKS for c in cs] for b, cs in costs},
        )
        part.add(
            "fork-faults",
            subject.title,
            {b: [c.faults / FORKS for c in cs] for b, cs in costs},
        )


def _long_run(
    session: Session, part: Part, table: str, subject: Subject, rounds: int
) -> dict[str, list[Cost]]:
    """Add to PART's TABLE the milliseconds of SUBJECT's long run.  Return all its costs."""
    # The length decides how the heaps behave, so it is the same in both forms.
    maker, count = {**LONG_RUNS, **LARGER_RUNS}[subject]
    costs = _costs(session, subject, maker, "loop", count, rounds)
    part.add(
        table,
        subject.title,
        {b: [c.seconds * 1e3 for c in cs] for b, cs in costs.items()},
    )
    return costs


def long_runs(session: Session, part: Part) -> None:
    """Measure the milliseconds and peak MiB of one process that runs large inputs."""
    for subject in session.chosen([*LONG_RUNS, *LARGER_RUNS]):
        costs = _long_run(session, part, "long-time", subject, session.form.long_rounds).items()
        part.add(
            "long-memory",
            subject.title,
            {b: [c.peak / 1024 for c in cs] for b, cs in costs},
        )


def bounded_runs(session: Session, part: Part) -> None:
    """Measure the milliseconds of the same runs, for the table of `bounds=1'."""
    for subject in session.chosen(LONG_RUNS):
        _long_run(session, part, "bounds-time", subject, session.form.rounds)
        part.remarks[subject.title] = exemptions.remarks(session.builds, subject.name)


def tag_bytes(session: Session, part: Part) -> None:
    """Measure the milliseconds for data made of TAG and one other byte."""
    for subject in session.chosen(TAG_RUNS):
        for data, maker, count in TAG_RUNS[subject]:
            costs = _costs(
                session, subject, maker, "loop", count, session.form.rounds
            ).items()
            part.add(
                "tag-time",
                f"{subject.title}, {data}",
                {b: [c.seconds * 1e3 for c in cs] for b, cs in costs},
            )
