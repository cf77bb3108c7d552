"""One run of the benchmark: what it covers, and how long it measures."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from . import stats
from .builds import Build
from .process import note
from .subjects import Subject
from .workshop import Workshop

Value = TypeVar("Value")


@dataclass(frozen=True)
class Form:
    """The size of a run."""

    name: str
    rounds: int
    # The share of each subject's full work that a round does.
    work: float
    long_rounds: int
    compile_rounds: int
    trials: int
    # The seconds within which a slow build repeats its rounds of one subject.
    allowance: float

    def with_rounds(self, rounds: int) -> "Form":
        """Return this form with ROUNDS in every part."""
        return replace(
            self,
            name=f"{self.name} {rounds}-round",
            rounds=rounds,
            long_rounds=rounds,
            compile_rounds=rounds,
            trials=rounds,
        )


QUICK = Form("quick", rounds=3, work=0.3, long_rounds=3, compile_rounds=1, trials=3, allowance=4)
FULL = Form("full", rounds=5, work=1, long_rounds=8, compile_rounds=3, trials=10, allowance=12)


@dataclass(frozen=True)
class Session:
    """What the parts of the benchmark share."""

    shop: Workshop
    form: Form
    builds: Sequence[Build]
    subjects: Sequence[Subject]

    @property
    def setting(self) -> str:
        """The form, hardware and compiler, in words."""
        model = re.findall(
            r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE
        )[0]
        linux = re.findall(r"^\d+\.\d+", os.uname().release)[0]
        cores = len(os.sched_getaffinity(0))
        machine = f"{cores} cores of {model}, Linux {linux}"
        return f"the {self.form.name} form, on {machine}, {self.shop.gcc_version}"

    def within(self, builds: Sequence[Build]) -> "Session":
        """Return this run with only those of its builds that are among BUILDS."""
        return replace(self, builds=[build for build in self.builds if build in builds])

    def without(self, *builds: Build) -> "Session":
        """Return this run with none of BUILDS."""
        return self.within([build for build in self.builds if build not in builds])

    def chosen(self, subjects: Iterable[Subject]) -> list[Subject]:
        """Return those of SUBJECTS that this run covers."""
        return [subject for subject in subjects if subject in self.subjects]

    def scaled(self, count: int) -> int:
        """Return this run's share of COUNT."""
        return max(1, round(count * self.form.work))

    def prepare(self, make: Callable[[Build], Value]) -> dict[str, Value]:
        """Return MAKE of each build, by its name."""
        with ThreadPoolExecutor(self.shop.jobs) as pool:
            made = pool.map(make, (build.compiled for build in self.builds))
            return dict(zip((build.name for build in self.builds), made))

    def measure(
        self,
        label: str,
        rounds: int,
        take: Callable[[str, int], Value],
        *,
        pinned: bool = True,
    ) -> dict[str, list[Value]]:
        """Return what TAKE gives for each build's name in each of ROUNDS.

        All runs on one core if PINNED.
        """
        return self.measure_rounds(label, rounds, stats.one_by_one(take), pinned=pinned)

    def measure_rounds(
        self,
        label: str,
        rounds: int,
        take: Callable[[list[str], int], Mapping[str, tuple[Value, float]]],
        *,
        pinned: bool = True,
    ) -> dict[str, list[Value]]:
        """Likewise, but TAKE runs a whole round, as for stats.interleave."""
        if not self.builds:
            return {}
        if rounds:
            note(f"measuring {label}")
        allowances = {b.name: self.form.allowance if b.slow else math.inf for b in self.builds}
        with one_core() if pinned else nullcontext():
            return stats.interleave(allowances, rounds, take)


@contextmanager
def one_core() -> Iterator[None]:
    """Keep this process and its children on one core, as afl-fuzz keeps its own."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
