"""The parts that time afl-fuzz, on whole programs and in persistent mode."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from collections import Counter
from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from pathlib import Path

from . import afl, binutils, exemptions, inputs, players, subjects, tapes
from .builds import ASAN, BUILDS, LITE, PLAIN, VALGRIND, Build
from .process import note, require_commands
from .results import Part
from .session import Session
from .subjects import (
    BINUTILS,
    CXXFILT,
    DUKTAPE,
    JSON,
    NM,
    OBJDUMP,
    READELF,
    SIZE,
    STB,
    Subject,
)
from .workshop import Workshop

# The inputs in a round.
FORK_INPUTS = {
    NM: 1000,
    OBJDUMP: 700,
    SIZE: 1000,
    CXXFILT: 1000,
    READELF: 700,
    DUKTAPE: 700,
    STB: 1000,
    JSON: 1000,
}
# A persistent child gets these twice, and the first time is not counted.  They are
# enough to fill a quarantine, before which each new block costs page faults.
PERSISTENT_INPUTS = {DUKTAPE: 1200, STB: 10000, JSON: 15000}


def _target(
    shop: Workshop, subject: Subject, persistent: bool, build: Build
) -> afl.Target:
    """Return SUBJECT, as BUILD makes it for afl-fuzz."""
    if subject in BINUTILS:
        return afl.Target(
            binutils.program(shop, build, subject.name), subject.arguments
        )
    program = subjects.program(shop, subject, build, afl=True, persistent=persistent)
    return afl.Target(program, () if persistent else ("once", "@@"))


def _explain(
    shop: Workshop,
    subject: Subject,
    persistent: bool,
    crashes: set[tuple[str, Path]],
    judge: Build,
) -> list[str]:
    """Return what the build that crashed and JUDGE say of CRASHES."""

    def verdict(build: Build, file: Path) -> str:
        target = _target(shop, subject, persistent, build.compiled)
        return afl.verdict(target._replace(launcher=build.launcher), file)

    counts: Counter[str] = Counter()
    for name, file in sorted(crashes):
        own, other = verdict(BUILDS[name], file), verdict(judge, file)
        note(f"crash: {file}: {name}: {own}; {judge.title}: {other}")
        contrast = "" if name == judge.name else f" where {judge.title} gives {other}"
        counts[f"{BUILDS[name].title} gives {own}{contrast}"] += 1
    return [f"{text} ({count} saved)" for text, count in counts.items()]


def instability(stability: Mapping[str, float]) -> list[str]:
    """Return remarks on the builds whose STABILITY is below 100%."""
    shares = {build: int(share) for build, share in stability.items() if share < 100}
    if len(shares) == len(stability) and len(alike := set(shares.values())) == 1:
        return [f"every build is {alike.pop()}% stable"]
    return [f"{BUILDS[build].title} is {share}% stable" for build, share in shares.items()]


def _measure(
    session: Session,
    part: Part,
    table: str,
    subject: Subject,
    count: int,
    persistent: bool,
    judge: Build = ASAN,
) -> None:
    """Add to PART's TABLE the microseconds for each of COUNT inputs to SUBJECT.

    Each crash is replayed on JUDGE.
    """
    shop = session.shop
    targets = session.prepare(partial(_target, shop, subject, persistent))
    seeds = inputs.files(shop, subject.seeds)
    recording = tapes.recorded(
        shop, subject.name, _target(shop, subject, False, PLAIN), seeds
    )
    warm_up = count if persistent else 0
    tape = tapes.encode(tapes.spaced(recording, count)) * (2 if warm_up else 1)
    player = tapes.mutator(shop, record=False)
    found: dict[str, set[tuple[str, Path]]] = {"crashes": set(), "hangs": set()}
    stability = dict.fromkeys(targets, 100.0)

    def start(build: str, folder: Path) -> AbstractContextManager[players.Player]:
        env = {
            **afl.ENVIRONMENT,
            **dict(BUILDS[build].environment),
            "AFL_CUSTOM_MUTATOR_LIBRARY": str(player),
            "AFL_CUSTOM_MUTATOR_ONLY": "1",
            # Both repeat inputs, and more often where coverage is unstable.
            "AFL_DISABLE_TRIM": "1",
            "AFL_FAST_CAL": "1",
            "BENCH_TAPE": str(folder / "tape"),
        }
        command = afl.command(targets[build], seeds[0].parent, folder / build, ["-s", "1"])
        return players.started(command, env)

    def take(builds: list[str], _: int) -> dict[str, tuple[float, float]]:
        with afl.scratch() as folder:
            (folder / "tape").write_bytes(tape)
            with ExitStack() as stack:
                ready = {b: stack.enter_context(start(b, folder)) for b in builds}
                waits = {b: play(warm_up) if warm_up else 0 for b, play in ready.items()}
                seconds = players.take_turns(ready, count)
            for build in builds:
                for kind, files in found.items():
                    kept = shop.folder / kind / subject.name
                    saved = afl.findings(folder / build, kind)
                    files.update((build, afl.keep(file, kept)) for file in saved)
                stability[build] = min(stability[build], afl.stability(folder / build))
        return {b: (seconds[b] * 1e6 / count, waits[b] + seconds[b]) for b in builds}

    label = f"{subject.name}: afl-fuzz, {'persistent' if persistent else 'fork'}"
    part.add(table, subject.title, session.measure_rounds(label, session.form.rounds, take))
    hangs = Counter(build for build, _ in found["hangs"])
    part.remarks[subject.title] = [
        *exemptions.remarks(
            session.builds, binutils.NAME if subject in BINUTILS else subject.name
        ),
        *_explain(shop, subject, persistent, found["crashes"], judge),
        *(
            f"{BUILDS[build].title} times out ({number} saved)"
            for build, number in sorted(hangs.items())
        ),
        *instability(stability),
    ]


def fork_mode(session: Session, part: Part) -> None:
    """Measure afl-fuzz on programs that run `main' for each input."""
    for subject in session.chosen(FORK_INPUTS):
        count = session.scaled(FORK_INPUTS[subject])
        if subject in BINUTILS:
            # Lite would cost a build of binutils, to show what the libraries show.
            _measure(session.without(LITE), part, "afl-binutils", subject, count, False)
        else:
            _measure(session, part, "afl-libraries", subject, count, False)


def uninit_mode(session: Session, part: Part) -> None:
    """Measure the same for binutils, in builds whose reports ASan cannot confirm."""
    require_commands(VALGRIND.launcher[:1])
    for subject in session.chosen(s for s in BINUTILS if s.name in binutils.COSTLY_PROGRAMS):
        count = session.scaled(FORK_INPUTS[subject])
        _measure(session, part, "uninit-binutils", subject, count, False, VALGRIND)


def persistent_mode(session: Session, part: Part) -> None:
    """Measure afl-fuzz with one child for all the inputs."""
    for subject in session.chosen(PERSISTENT_INPUTS):
        # The number decides how the heaps behave, so it is the same in both forms.
        _measure(session, part, "afl-persistent", subject, PERSISTENT_INPUTS[subject], True)
