"""Measure ReZZan beside plain builds and GCC's ASan."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import os
import shlex
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from . import bare, compiling, equivalence, fuzzing, manual, planted, results, tables
from .builds import BUILDS
from .process import Failure, note, run
from .session import FULL, QUICK, Session
from .subjects import SUBJECTS
from .workshop import BENCH, Workshop

RESULTS = BENCH / "results.json"
TOPIC = BENCH.parent / "doc/performance.texi"

PARTS = {
    "afl": fuzzing.fork_mode,
    "persistent": fuzzing.persistent_mode,
    "fork": bare.forks,
    "long": bare.long_runs,
    "tag": bare.tag_bytes,
    "compile": compiling.compiling,
    "planted": planted.planted_bugs,
}

# Scripts whose figures belong to other topics of the manual, with their arguments.
SCRIPTS: dict[str, Callable[[Workshop], list[str]]] = {
    "allocator": lambda shop: [
        "allocator/measure.py",
        f"--cc={shlex.join(shop.plain_compiler)}",
        f"--rezzan-cc={shlex.join(shop.compiler(BUILDS['ours']))}",
    ],
    "triage": lambda shop: ["triage/scaling.py", str(shop.builddir)],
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
    commands.add_parser(
        "check-binutils",
        parents=[place],
        help="compare binutils with ReZZan and without",
    )
    return parser


def _build(session: Session, names: list[str]) -> None:
    """Make all that the parts NAMES need, by running them for no rounds."""
    idle = replace(session, form=session.form.with_rounds(0))
    for name in names:
        if name in PARTS:
            PARTS[name](idle.within(name), results.Part(""))


def _measure(session: Session, names: list[str], save: bool) -> None:
    """Run the parts NAMES and print their tables.  SAVE each as it ends."""
    taken: results.Results = {}
    for name in names:
        start = time.monotonic()
        if name in SCRIPTS:
            script, *arguments = SCRIPTS[name](session.shop)
            print(run([sys.executable, BENCH / script, *arguments]), flush=True)
            continue
        part = results.Part(session.setting)
        PARTS[name](session.within(name), part)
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
        return equivalence.check(shop)
    session = Session(
        shop,
        QUICK,
        [BUILDS[n] for n in args.builds],
        [SUBJECTS[n] for n in args.subjects],
    )
    _build(session, args.only)
    if args.command == "measure":
        form = FULL if args.full else QUICK
        _measure(
            replace(
                session, form=form.with_rounds(args.rounds) if args.rounds else form
            ),
            args.only,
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
