# The command line of rezzan-triage.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import io
import os
import resource
import signal
import sys
from collections.abc import Callable

from . import TriageError, bugs, inputs, minimize, output
from .campaign import Setups
from .process import Pool
from .quoting import printable
from .replay import Target

_MAX_JOBS = 256
_MAX_FRAMES = 256
_MAX_SECONDS = 86400

_USAGE = """\
Usage: rezzan-triage [OPTION]... FOLDER... -- PROGRAM [ARGUMENT]...
  or:  rezzan-triage [OPTION]... --logs PATH...
Replay the crashes that a fuzzer found, and group them by bug.

FOLDER is the output of afl-fuzz, from one instance or many, or any folder of
inputs; it is never changed.  '@@' in an ARGUMENT stands for the input's name.
Without it, the input is PROGRAM's standard input.

Options:
  -j, --jobs=N           run N replays at once (default: one for each processor)
  -t, --timeout=SECONDS  call a replay that takes longer a hang (default: 10)
  -e, --extension=EXT    end the input's name in .EXT, as afl-fuzz -e does
  -f, --file=FILE        put the input in FILE, as afl-fuzz -f does
      --no-setup         do not take those two, AFL_TARGET_ENV and AFL_PRELOAD
                           from the notes that afl-fuzz left in FOLDER
      --frames=N         tell bugs apart by their top N frames (default: 3)
      --json             print JSON instead of text
      --minimize         shrink each bug's input with afl-tmin
  -o, --output=FOLDER    put the shrunken inputs there
                           (default: rezzan-minimized)
      --logs             group the reports in logs; PATH is a log, a folder of
                           logs, or the value that log_path had
  -h, --help             print this help and exit
      --version          print the version and exit

The exit status is 0 if the triage was done, whatever it found, and 2 if not.
"""


class _Parser(argparse.ArgumentParser):
    """A parser whose help and errors have the GNU form."""

    def format_help(self) -> str:
        return _USAGE

    def format_usage(self) -> str:
        return "Try 'rezzan-triage --help' for more information.\n"


def _up_to(limit: int, kind: type[int] | type[float]) -> Callable[[str], float]:
    """Return a reader for numbers of KIND above 0 and up to LIMIT."""

    def read(text: str) -> float:
        try:
            if 0 < kind(text) <= limit:
                return kind(text)
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(
            f"'{printable(text)}' is not {noun} above 0 and up to {limit}"
        )

    return read


def _parse(words: list[str], version: str) -> argparse.Namespace:
    """Return the options in WORDS; the target's are in `command'."""
    parser = _Parser(
        prog="rezzan-triage",
        allow_abbrev=False,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    processors = min(len(os.sched_getaffinity(0)), _MAX_JOBS)
    parser.add_argument("paths", nargs="*")
    parser.add_argument("-j", "--jobs", type=_up_to(_MAX_JOBS, int), default=processors)
    parser.add_argument("-t", "--timeout", type=_up_to(_MAX_SECONDS, float), default=10)
    parser.add_argument("-e", "--extension")
    parser.add_argument("-f", "--file")
    parser.add_argument("--no-setup", action="store_true")
    parser.add_argument("--frames", type=_up_to(_MAX_FRAMES, int), default=3)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--minimize", action="store_true")
    parser.add_argument("-o", "--output")
    parser.add_argument("--logs", action="store_true")
    parser.add_argument("--version", action="version", version=version)

    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_intermixed_args(words[:split])
    options.command = words[split + 1 :]
    if not options.paths:
        parser.error("name the logs" if options.logs else "name a folder of crashes")
    if options.logs and (options.command or options.minimize):
        parser.error("--logs replays nothing, so it takes no program or --minimize")
    if options.logs and (options.extension or options.file):
        parser.error("--logs replays nothing, so it takes no --extension or --file")
    if "/" in (options.extension or ""):
        parser.error("an extension holds no '/'")
    if not options.logs and not options.command:
        parser.error("name the program after '--', or give --logs to read reports")
    if options.output is not None and not options.minimize:
        parser.error("--output is the folder for --minimize, which was not given")
    return options


def _find_setups(options: argparse.Namespace, files: list[inputs.Input]) -> Setups:
    """Return the setups of FILES, and say what the fuzzer's notes add to OPTIONS."""
    setups = Setups(options.extension, options.file, not options.no_setup)
    fixed = {setup.file for setup in {setups.of(file.path) for file in files}}
    clashes = {os.path.abspath(f) for f in fixed if f} & {
        os.path.abspath(f.path) for f in files
    }
    if clashes:
        raise TriageError(f"'{min(clashes)}' is both an input and the place for inputs")
    for note, taken in setups.taken.items():
        message = f"from '{note}': {' '.join(taken)}"
        print(f"rezzan-triage: {printable(message)}", file=sys.stderr)
    return setups


def _triage(options: argparse.Namespace) -> None:
    """Do what OPTIONS ask."""
    files = inputs.find(options.paths, options.logs)
    target = None
    if options.logs:
        findings = bugs.from_logs(files, options.frames)
    else:
        setups = _find_setups(options, files)
        target = Target(options.command, options.timeout, Pool(options.jobs), setups)
        folder = options.output or "rezzan-minimized"
        if options.minimize:
            minimize.check(folder, options.paths)
        # Thousands of crashes are not to leave thousands of core dumps.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        findings = bugs.from_crashes(files, target, options.frames)
        if options.minimize:
            minimize.minimize(findings, target, folder)
    # Nothing is left to clean up, so a reader that has had enough may end us.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    (output.write_json if options.json else output.write_text)(findings, target)
    sys.stdout.flush()


def main(version: str) -> int:
    """Run the command, whose --version says VERSION, and return its status."""
    options = _parse(sys.argv[1:], version)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Targets have sessions of their own, so it falls to us to end them.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    try:
        _triage(options)
    except TriageError as error:
        message = str(error)
    except OSError as error:
        name = f"'{error.filename}': " if error.filename else ""
        message = f"{name}{error.strerror}"
    else:
        return 0
    print(f"rezzan-triage: {printable(message)}", file=sys.stderr)
    return 2
