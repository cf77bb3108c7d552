"""The part that counts how often a bug is found if it takes no edge of its own.

A trial records a session on the plain build, which the bug does not crash.
Each way of sanitizing then gets those of the session's inputs that it would
have checked, so all have the same budget and the same luck.
"""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import statistics
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from . import afl, inputs, subjects, tapes
from .builds import ASAN, PLAIN
from .process import Failure, note
from .results import Part
from .session import Session
from .subjects import PLANTED
from .workshop import Workshop

# The bugs of subjects/planted.c, and their rows.
BUGS = {"length": "One bad length", "unbounded": "Any length over 40"}
ERROR = "heap-buffer-overflow"
# The ways that give ASan only some inputs, and their columns.
RULES = {"sets": "New set of edges", "queue": "New edge"}


class Outcome(NamedTuple):
    """Whether a way of sanitizing found the bug, and the share that it checked."""

    found: bool
    share: float


def with_new_sets(runs: Iterable[tuple[str, frozenset[str]]]) -> list[str]:
    """Return the names of the RUNS whose set of edges no earlier one had: SAND's rule."""
    firsts: dict[frozenset[str], str] = {}
    for name, edges in runs:
        firsts.setdefault(edges, name)
    return list(firsts.values())


def _finds(program: Path, folder: Path, names: Sequence[str], env: Mapping[str, str]) -> bool:
    """Return whether PROGRAM, with ENV, reports the bug on a file of NAMES in FOLDER."""
    target = afl.Target(program, ("work", str(len(names)), *names))
    ending = afl.ending(target, env, cwd=folder)
    if ending not in (ERROR, "no error"):
        raise Failure(f"expected {ERROR} or no error from {program}, but got {ending}")
    return ending == ERROR


def _trial(
    shop: Workshop,
    plain: afl.Target,
    programs: Mapping[str, Path],
    seeds: Path,
    bug: str,
    trial: int,
) -> dict[str, Outcome]:
    """Fuzz PLAIN from SEEDS in TRIAL of BUG, and replay that on each of PROGRAMS."""
    env = {"PLANTED_BUG": bug}
    with afl.scratch() as folder:
        tape, out, tried = folder / "tape", folder / "out", folder / "tried"
        # This schedule ignores the clock, so a busy machine changes little.
        tapes.record(shop, tape, plain, seeds, out, ["-s", str(trial + 1), "-p", "seek"], env)
        if afl.findings(out, "crashes"):
            raise Failure(f"the bug `{bug}' crashes {plain.program}")
        tried.mkdir()
        unique = dict.fromkeys(data for _, data in tapes.records(tape.read_bytes()) if data)
        names = [str(number) for number in range(len(unique))]
        for name, data in zip(names, unique):
            (tried / name).write_bytes(data)

        ways = {build: (program, names) for build, program in programs.items()}
        if judge := programs.get(ASAN.name):
            edges = afl.edges(plain, tried, env)
            ways["sets"] = judge, with_new_sets((name, edges[name]) for name in names)
            ways["queue"] = judge, list(map(str, afl.findings(out, "queue")))
        return {
            way: Outcome(_finds(program, tried, chosen, env), len(chosen) / len(names))
            for way, (program, chosen) in ways.items()
        }


def length_bugs(session: Session, part: Part) -> None:
    """Count the trials in which each way finds each bug.  Nothing is timed."""
    if not session.chosen([PLANTED]):
        return
    shop = session.shop
    programs = session.prepare(partial(subjects.program, shop, PLANTED, afl=True))
    plain = afl.Target(subjects.program(shop, PLANTED, PLAIN, afl=True, persistent=True))
    seeds = inputs.files(shop, inputs.quoting_records)[0].parent
    if not session.form.trials:
        return
    for bug, title in BUGS.items():
        note(f"measuring planted: {bug}")
        with ThreadPoolExecutor(shop.jobs) as pool:
            take = partial(_trial, shop, plain, programs, seeds, bug)
            trials = list(pool.map(take, range(session.form.trials)))
        part.add(
            "length-found", title, {way: [t[way].found for t in trials] for way in trials[0]}
        )
        part.remarks[title] = [
            f"a {heading.lower()} selects"
            f" {100 * statistics.mean(t[way].share for t in trials):.2g}% of the inputs"
            for way, heading in RULES.items()
            if way in trials[0]
        ]
