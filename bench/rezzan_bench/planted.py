"""The part that times afl-fuzz to each bug in subjects/planted.c."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import re
from functools import partial

from . import afl, inputs, subjects
from .builds import ASAN, BUILDS
from .process import Failure
from .results import Part
from .session import Session
from .subjects import PLANTED

# The error that each bug must be reported as.
BUGS = {
    "heap": "heap-buffer-overflow",
    "stack": "stack-buffer-overflow",
    "free": "heap-use-after-free",
}
LIMIT_SECONDS = 20


def _measure(session: Session, part: Part, bug: str) -> None:
    """Add to PART the milliseconds that it takes to find BUG."""
    shop, error = session.shop, BUGS[bug]
    programs = session.prepare(partial(subjects.program, shop, PLANTED, afl=True))
    seeds = inputs.files(shop, PLANTED.seeds)[0].parent
    env = {"PLANTED_BUG": bug, "AFL_BENCH_UNTIL_CRASH": "1"}
    remarks = part.remarks[error] = []

    def take(build: str, trial: int) -> float:
        target = afl.Target(programs[build], ("once", "@@"))
        with afl.scratch() as out:
            # This schedule ignores the clock, so a seed gives both builds one luck.
            afl.fuzz(
                target,
                seeds,
                out,
                ["-s", str(trial + 1), "-p", "seek", "-V", str(LIMIT_SECONDS)],
                env,
            )
            crashes = afl.findings(out, "crashes")
            if not crashes:
                remarks.append(
                    f"{BUILDS[build].title} has not found it in trial {trial + 1},"
                    f" which counts as {LIMIT_SECONDS} s"
                )
                return LIMIT_SECONDS * 1e3
            judge = target._replace(
                program=subjects.program(shop, PLANTED, ASAN, afl=True)
            )
            if (
                verdicts := {
                    afl.verdict(each, crashes[0], env) for each in (target, judge)
                }
            ) != {error}:
                file = afl.keep(crashes[0], shop.folder / "crashes" / PLANTED.name)
                raise Failure(
                    f"{file}: expected {error} from the {build} build and from ASan,"
                    f" but got {verdicts}"
                )
            return max(1.0, float(re.findall(r"time:(\d+)", crashes[0].name)[0]))

    part.add(
        "planted-time",
        error,
        session.measure(f"planted: {error}", session.form.trials, take),
    )


def planted_bugs(session: Session, part: Part) -> None:
    """Measure each bug."""
    if session.chosen([PLANTED]):
        for bug in BUGS:
            _measure(session, part, bug)
