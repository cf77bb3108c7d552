# What the command lines of rezzan-triage and rezzan-audit share.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import io
import os
import resource
import signal
import sqlite3
import sys
from collections.abc import Callable
from types import FrameType

from . import TriageError, progress
from .quoting import printable

_MAX_JOBS = 256
_MAX_FRAMES = 256
_MAX_SECONDS = 86400

# The help for the options of Parser: those that come first, and last.
OPTIONS = """\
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
                           (default: rezzan-minimized)"""
LAST_OPTIONS = """\
  -h, --help             print this help and exit
      --version          print the version and exit"""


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


class Parser(argparse.ArgumentParser):
    """A parser for the command NAME, whose help and errors have the GNU form."""

    def __init__(self, name: str, help_text: str, version: str) -> None:
        super().__init__(
            prog=name, allow_abbrev=False, formatter_class=argparse.RawTextHelpFormatter
        )
        self._help_text = help_text
        processors = min(len(os.sched_getaffinity(0)), _MAX_JOBS)
        add = self.add_argument
        add("paths", nargs="*")
        add("-j", "--jobs", type=_up_to(_MAX_JOBS, int), default=processors)
        add("-t", "--timeout", type=_up_to(_MAX_SECONDS, float), default=10)
        add("-e", "--extension")
        add("-f", "--file")
        add("--no-setup", action="store_true")
        add("--frames", type=_up_to(_MAX_FRAMES, int), default=3)
        add("--json", action="store_true")
        add("--minimize", action="store_true")
        add("-o", "--output")
        add("--version", action="version", version=version)

    def format_help(self) -> str:
        return self._help_text

    def format_usage(self) -> str:
        return f"Try '{self.prog} --help' for more information.\n"

    def parse(self, words: list[str]) -> argparse.Namespace:
        """Return the options in WORDS; the target's are in `command'."""
        split = words.index("--") if "--" in words else len(words)
        options = self.parse_intermixed_args(words[:split])
        options.command = words[split + 1 :]
        if "/" in (options.extension or ""):
            self.error("an extension holds no '/'")
        if options.output is not None and not options.minimize:
            self.error("--output is the folder for --minimize, which was not given")
        options.output = options.output or "rezzan-minimized"
        return options


def tell(name: str, message: str) -> None:
    """Print MESSAGE, from the command NAME, on standard error."""
    progress.wipe()
    print(f"{name}: {printable(message)}", file=sys.stderr)


def on_signals(handler: Callable[[int, FrameType | None], object]) -> None:
    """Have HANDLER take the signals that ask a command to end."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def exit_on_signals() -> None:
    """Have those signals end the command, by way of its cleanups."""
    on_signals(lambda caught, _: sys.exit(128 + caught))


def begin_output() -> None:
    """Note that nothing is left to clean up, so that a reader that has had enough
    may end us."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)


def run(name: str, job: Callable[[], int]) -> int:
    """Do JOB for the command NAME.  Return its status, or 2 if it fails."""
    # Python has None for a closed stream, which `print' takes for standard output.
    sys.stderr = sys.stderr or io.StringIO()
    if not sys.stdout:
        tell(name, "standard output is closed")
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Targets have sessions of their own, so it falls to us to end them.
    exit_on_signals()
    # Thousands of crashes are not to leave thousands of core dumps.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        status = job()
        sys.stdout.flush()
    except TriageError as error:
        message = str(error)
    except sqlite3.OperationalError as error:
        message = f"cannot keep the list of inputs in a temporary file: {error}"
    except OSError as error:
        file = f"'{error.filename}': " if error.filename else ""
        message = f"{file}{error.strerror}"
    else:
        return status
    tell(name, message)
    return 2
