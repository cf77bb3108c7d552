"""Measure ReZZan beside plain builds and GCC's ASan."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import os
import shlex
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from . import (
    bare,
    compiling,
    equivalence,
    fuzzing,
    lengths,
    manual,
    planted,
    results,
    tables,
    whole,
)
from .builds import (
    ASAN,
    BOUNDS,
    BUILDS,
    CLEAN,
    DEEP,
    FORKING,
    LEAKS,
    OURS,
    PLAIN,
    UNINIT,
    USUAL,
    VALGRIND,
    Build,
)
from .process import Failure, note, run
from .session import FULL, QUICK, Session
from .subjects import SUBJECTS
from .workshop import BENCH, Workshop

RESULTS = BENCH / "results.json"
TOPIC = BENCH.parent / "doc/performance.texi"


class Plan(NamedTuple):
    """How a part of the benchmark is measured, and for which builds."""

    measure: Callable[[Session, results.Part], None]
    builds: tuple[Build, ...] = USUAL


PARTS = {
    "afl": Plan(fuzzing.fork_mode, (*USUAL, FORKING, LEAKS)),
    "persistent": Plan(fuzzing.persistent_mode, (*USUAL, FORKING, LEAKS, CLEAN)),
    "fork": Plan(bare.forks, (*USUAL, LEAKS)),
    "long": Plan(bare.long_runs),
    "tag": Plan(bare.tag_bytes),
    "compile": Plan(compiling.compiling, (*USUAL, DEEP)),
    "planted": Plan(planted.planted_bugs, (ASAN, OURS)),
    "length": Plan(lengths.length_bugs, (ASAN, OURS)),
    "uninit-afl": Plan(fuzzing.uninit_mode, (PLAIN, UNINIT, DEEP)),
    "uninit-long": Plan(whole.long_runs, (PLAIN, VALGRIND, UNINIT, DEEP)),
    "bounds-long": Plan(bare.bounded_runs, (PLAIN, ASAN, OURS, BOUNDS)),
}

# Scripts whose figures belong to other topics of the manual, with their arguments.
SCRIPTS: dict[str, Callable[[Workshop], list[str]]] = {
    "allocator": lambda shop: [
        "allocator/measure.py",
        f"--cc={shlex.join(shop.plain_compiler)}",
        f"--rezzan-cc={shlex.join(shop.compiler(BUILDS['ours']))}",
    ],
    "triage": lambda shop: ["triage/scaling.py", str(shop.builddir)],
    "audit": lambda shop: ["triage/auditing.py", str(shop.builddir)],
    "sampler": lambda shop: ["sampler/sampling.py", str(shop.builddir)],
}


def _add_list(
    parser: argparse.ArgumentParser,
    option: str,
    usual: Iterable[str],
    more: Iterable[str] = (),
) -> None:
    """Give PARSER an OPTION that lists names of USUAL, its default, or of MORE."""
    known = [*usual, *more]

    def names(text: str) -> list[str]:
        chosen = text.lower().replace(",", " ").split()
        if not chosen or not set(chosen) <= set(known):
            raise argparse.ArgumentTypeError(
                f"expected some of {','.join(known)}, not {text!r}"
            )
        return [name for name in known if name in chosen]

    extra = f", and only if named {','.join(more)}" if more else ""
    parser.add_argument(
        option,
        type=names,
        default=list(usual),
        metavar="LIST",
        help=f"of {','.join(usual)}{extra}",
    )


def _count(text: str) -> int:
    if not text.strip().isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a number above 0, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    place = argparse.ArgumentParser(add_help=False)
    place.add_argument("builddir", type=Path, help="a build tree of ReZZan, after make")
    place.add_argument(
        "--work", type=Path, help="where builds are kept (default BUILDDIR/bench/work)"
    )
    place.add_argument(
        "--jobs",
        type=_count,
        default=len(os.sched_getaffinity(0)),
        help="builds to make at once",
    )
    scope = argparse.ArgumentParser(add_help=False)
    _add_list(scope, "--only", PARTS, SCRIPTS)
    _add_list(scope, "--builds", BUILDS)
    _add_list(scope, "--subjects", SUBJECTS)

    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "build", parents=[place, scope], help="build the subjects, and measure nothing"
    )
    measure = commands.add_parser(
        "measure", parents=[place, scope], help="build, measure and print tables"
    )
    measure.add_argument(
        "--full", action="store_true", help="the full form, not the quick one"
    )
    measure.add_argument(
        "--rounds", type=_count, help="rounds and trials, in place of the form's"
    )
    measure.add_argument(
        "--save",
        action="store_true",
        help="store the figures and write them into the manual",
    )
    commands.add_parser(
        "manual", help="write the stored figures into the manual, and print them"
    )
    check = commands.add_parser(
        "check-binutils",
        parents=[place],
        help="compare binutils with ReZZan and without",
    )
    _add_list(check, "--only", equivalence.CHECKS)
    _add_list(check, "--builds", [build.name for build in (OURS, UNINIT, BOUNDS, DEEP)])
    return parser


def worth_running(session: Session, names: list[str], fewest: int) -> Iterator[str]:
    """Yield the parts in NAMES that have the FEWEST of SESSION's builds, or more."""
    for name in names:
        if name in SCRIPTS or len(session.within(PARTS[name].builds).builds) >= fewest:
            yield name


def _take(session: Session, name: str) -> results.Part:
    """Return what the part NAME measures in SESSION."""
    part = results.Part(session.setting)
    PARTS[name].measure(session.within(PARTS[name].builds), part)
    return part


def _build(session: Session, names: list[str]) -> None:
    """Make all that the parts NAMES need, by running them for no rounds."""
    idle = replace(session, form=session.form.with_rounds(0))
    for name in names:
        if name in PARTS:
            _take(idle, name)


def _measure(session: Session, names: list[str], save: bool) -> None:
    """Run the parts NAMES and print their tables.  SAVE each as it ends."""
    taken: results.Results = {}
    for name in names:
        start = time.monotonic()
        if name in SCRIPTS:
            script, *arguments = SCRIPTS[name](session.shop)
            print(run([sys.executable, BENCH / script, *arguments]), flush=True)
            continue
        part = _take(session, name)
        if not part.tables:
            continue
        note(f"the part `{name}' took {time.monotonic() - start:.0f} s\n")
        taken[name] = part
        print(tables.report({name: part}), end="", flush=True)
        if save:
            results.store(RESULTS, name, part)
            manual.write(TOPIC, results.load(RESULTS))
    if taken:
        if len(summary := tables.summary(taken)) > 1:
            print(tables.aligned(summary))
        print(f"From {session.setting}.")
    elif not set(names) & set(SCRIPTS):
        raise Failure("none of those parts measures those subjects and builds")


def _run(args: argparse.Namespace) -> bool:
    """Do as ARGS say, and return whether all went well."""
    if args.command == "manual":
        stored = results.load(RESULTS)
        manual.write(TOPIC, stored)
        print(tables.report(stored) + tables.aligned(tables.summary(stored)), end="")
        return True
    shop = Workshop(args.builddir, args.work or args.builddir / "bench/work", args.jobs)
    if args.command == "check-binutils":
        return equivalence.check(shop, [BUILDS[n] for n in args.builds], args.only)
    session = Session(
        shop,
        QUICK,
        [BUILDS[n] for n in args.builds],
        [SUBJECTS[n] for n in args.subjects],
    )
    # A part is not measured for a base alone, unless that is all that was asked for.
    fewest = min(len(args.builds), 2 if args.command == "measure" else 1)
    names = list(worth_running(session, args.only, fewest))
    _build(session, names)
    if args.command == "measure":
        form = FULL if args.full else QUICK
        _measure(
            replace(
                session, form=form.with_rounds(args.rounds) if args.rounds else form
            ),
            names,
            args.save,
        )
    return True


def main() -> int:
    """Run the command line, and return the exit status."""
    parser = _parser()
    try:
        return 0 if _run(parser.parse_args()) else 1
    except (Failure, OSError) as error:
        note(f"{parser.prog}: error: {error}")
        return 1
