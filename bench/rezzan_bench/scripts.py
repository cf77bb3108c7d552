"""What the scripts share that build one small program with each compiler."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import os
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path


def parser_for(description: str, source: Path, rounds: int) -> argparse.ArgumentParser:
    """Return a parser for the compilers of SOURCE, and ROUNDS or another number."""
    parser = argparse.ArgumentParser(description=description)
    option, driver = ("cxx", "g++") if source.suffix == ".cc" else ("cc", "gcc")
    for flag, name, default, text in (
        (f"--{option}", "plain", driver, "the plain compiler"),
        (f"--rezzan-{option}", "rezzan", f"rezzan-{driver}", "the sanitizing compiler"),
    ):
        parser.add_argument(
            flag, dest=name, type=shlex.split, default=default, metavar="COMMAND", help=text
        )
    parser.add_argument("--rounds", type=int, default=rounds)
    return parser


def three_compilers(args: argparse.Namespace) -> dict[str, list[str]]:
    """Return by name the plain, ASan and ReZZan compilers that ARGS give."""
    return {
        "plain": args.plain,
        "ASan": [*args.plain, "-fsanitize=address"],
        "ReZZan": args.rezzan,
    }


@contextmanager
def built(
    compilers: Mapping[str, Sequence[str]], source: Path, *flags: str
) -> Iterator[dict[str, Path]]:
    """Yield by name what each of COMPILERS makes of SOURCE with FLAGS."""
    with tempfile.TemporaryDirectory() as scratch:
        programs = {name: Path(scratch, name) for name in compilers}
        for name, compiler in compilers.items():
            subprocess.run([*compiler, "-O2", *flags, source, "-o", programs[name]], check=True)
        yield programs


def usage_of(program: Path, *arguments: str) -> resource.struct_rusage:
    """Run PROGRAM with ARGUMENTS and no stack traces, and return what it used."""
    environment = dict(os.environ, ASAN_OPTIONS="malloc_context_size=0:detect_leaks=0")
    pid = os.posix_spawn(program, [str(program), *arguments], environment)
    _, status, usage = os.wait4(pid, 0)
    if status:
        sys.exit(
            f"the {program.name} build failed on {shlex.join(arguments)},"
            f" with wait status {status}"
        )
    return usage


def ratio_text(above: Sequence[float], below: Sequence[float]) -> str:
    """Return the median and range of each round's ABOVE over its BELOW."""
    ratios = [top / bottom for top, bottom in zip(above, below)]
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f}-{max(ratios):.2f})"
