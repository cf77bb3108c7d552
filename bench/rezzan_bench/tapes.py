"""Record the inputs of a fuzzing session, for tools/tape.c to play to every build."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from . import afl
from .process import Command
from .workshop import Workshop, digest, refresh

HEADER = struct.Struct("Qd")
EXECUTIONS = 20000
# afl-fuzz would soon set its own timeout below this, and waiting for a
# timeout takes as long in every build.
SLOW_SECONDS = 0.05


def records(tape: bytes) -> Iterator[tuple[float, bytes]]:
    """Yield when each input on TAPE was made, and the input."""
    at = 0
    while at < len(tape):
        size, time = HEADER.unpack_from(tape, at)
        at += HEADER.size + size
        yield time, tape[at - size : at]


def encode(inputs: Iterable[bytes]) -> bytes:
    """Return a tape of INPUTS."""
    return b"".join(HEADER.pack(len(data), 0) + data for data in inputs)


def worth_playing(tape: bytes) -> list[bytes]:
    """Return the inputs on a recorded TAPE, less slow ones and repeats."""
    inputs = [
        (data, end - start) for (start, data), (end, _) in pairwise(records(tape))
    ]
    slow = {data for data, seconds in inputs if seconds > SLOW_SECONDS}
    return [data for data in dict(inputs) if data not in slow]


def spaced(inputs: Sequence[bytes], count: int) -> list[bytes]:
    """Return COUNT inputs from all over INPUTS, which repeat if they are too few."""
    if count > len(inputs):
        return [inputs[index % len(inputs)] for index in range(count)]
    return [inputs[index * len(inputs) // count] for index in range(count)]


def mutator(shop: Workshop, *, record: bool) -> Path:
    """Return the library that plays a tape, or that does RECORD one."""
    flags = ["-shared", "-fPIC", *(["-DRECORD"] if record else [])]
    return shop.tool("record.so" if record else "play.so", "tape.c", *flags)


def record(
    shop: Workshop,
    tape: Path,
    target: afl.Target,
    seeds: Path,
    out: Path,
    options: Command,
    env: Mapping[str, str],
) -> None:
    """Call afl.fuzz with TARGET and what follows it, and put the inputs on TAPE."""
    library = mutator(shop, record=True)
    recorder = {"AFL_CUSTOM_MUTATOR_LIBRARY": str(library), "BENCH_TAPE": str(tape)}
    afl.fuzz(target, seeds, out, [*options, "-E", str(EXECUTIONS)], {**env, **recorder})


def recorded(
    shop: Workshop, name: str, target: afl.Target, seeds: Sequence[Path]
) -> list[bytes]:
    """Return inputs that afl-fuzz made for TARGET, called NAME, from SEEDS."""
    tape = shop.folder / "tapes" / name

    def make() -> None:
        # Trimming would fill so short a session.
        env = {"AFL_DISABLE_TRIM": "1", "AFL_FAST_CAL": "1"}
        with afl.scratch() as out:
            record(shop, tape, target, seeds[0].parent, out, ["-s", "1"], env)

    return worth_playing(
        refresh(tape, digest(*seeds, target.arguments, EXECUTIONS), make).read_bytes()
    )
