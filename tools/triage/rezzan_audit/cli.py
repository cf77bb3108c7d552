# The command line of rezzan-audit.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import os
import re
import signal
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from rezzan_triage import TriageError, campaign, command, inputs, minimize, output
from rezzan_triage.bugs import Bug
from rezzan_triage.process import Pool
from rezzan_triage.replay import Target

from . import NAME, checks, summary
from .audit import Audit
from .feed import Feed, Round
from .keepsakes import Keepsakes

# With --follow: how long a fuzzer may take to make its folder, the least time
# between two looks for new inputs, and the most of its time that looking takes.
_SECONDS_TO_APPEAR = 5
_SECONDS_BETWEEN_ROUNDS = 0.25
_SHARE_FOR_LOOKING = 0.1

_NOTED = re.compile(f"{inputs.QUEUE.pattern}|{inputs.CRASHES.pattern}")

_HELP = f"""\
Usage: rezzan-audit [OPTION]... FOLDER... -- PROGRAM [ARGUMENT]...
Replay a fuzzer's queue with every check that PROGRAM has, and list the bugs.

FOLDER is the output of afl-fuzz, from one instance or many, or any folder of
inputs; it is never changed.  '@@' in an ARGUMENT stands for the input's name.
Without it, the input is PROGRAM's standard input.  PROGRAM has most checks if
it was built with REZZAN_DEEP=1.

Options:
      --follow           go on as the queue grows, until interrupted
      --against=OTHER    run the program OTHER too, with the same ARGUMENTs, and
                           list the inputs on which it gives another verdict
{command.OPTIONS}
{command.LAST_OPTIONS}

The exit status is 0 if the audit found nothing, 1 if it lists anything, and 2
if it could not be done.
"""


def _parse(words: list[str], version: str) -> argparse.Namespace:
    """Return the options in WORDS; the target's are in `command'."""
    parser = command.Parser(NAME, _HELP, version)
    parser.add_argument("--follow", action="store_true")
    parser.add_argument("--against")
    options = parser.parse(words)
    if not options.paths:
        parser.error("name a folder of inputs")
    if not options.command:
        parser.error("name the program after '--'")
    if options.against == "":
        parser.error("--against needs the name of a program")
    return options


class _Session:
    """One run of the command, with OPTIONS."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._keepsakes = Keepsakes()
        self._pool = Pool(options.jobs)
        noted = None if options.no_setup else _NOTED
        self._setups = campaign.Setups(options.extension, options.file, noted)
        target = self._target(options.command[0])
        other = self._target(options.against) if options.against else None
        watch = self._show if options.follow else None
        self._audit = Audit(target, other, options.frames, watch)
        self._feed = Feed(options.paths, options.follow, self._admit)
        self._shown: set[str] = set()
        # With --json, standard output is for the document alone.
        self._stream = sys.stderr if options.json else sys.stdout

    def _target(self, program: str) -> Target:
        """Return the target that runs PROGRAM with the user's arguments."""
        words = [program, *self._options.command[1:]]
        return Target(words, self._options.timeout, self._pool, self._setups)

    def _admit(self, path: str) -> None:
        """Make sure that replays from the folder of PATH cannot disturb a fuzzer."""
        place = self._setups.of(path).file
        for message in self._setups.news():
            command.tell(NAME, message)
        if not place or self._audit.target.told_path:
            return
        remedy = "run the audit elsewhere, and name the program's input with --file"
        inputs.require_outside(place, self._options.paths, remedy)
        instance = Path(os.path.abspath(path)).parent.parent
        running = self._options.follow or campaign.running_p(instance)
        if running and not self._options.file:
            raise TriageError(f"the fuzzer may be using '{place}' now; {remedy}")

    def _show(self, bug: Bug) -> None:
        """Take note of the example of BUG, and print BUG if it is new."""
        self._keepsakes.keep(bug)
        if bug.identity not in self._shown:
            self._shown.add(bug.identity)
            text = summary.bug_lines(self._audit, len(self._shown), bug)
            output.write_text(text, self._stream)

    def _first_round(self) -> Round:
        """Return the inputs that are there at the start."""
        paths, follow = self._options.paths, self._options.follow
        deadline = time.monotonic() + _SECONDS_TO_APPEAR * follow
        while not all(map(os.path.lexists, paths)) and time.monotonic() < deadline:
            time.sleep(_SECONDS_BETWEEN_ROUNDS)
        batch = self._feed.next_round()
        if not batch.size and not follow:
            names = ", ".join(f"'{path}'" for path in paths)
            raise TriageError(f"there are no inputs in {names}")
        return batch

    def _follow(self) -> None:
        """Replay the inputs as they come, until the work is called off."""
        pause = _SECONDS_BETWEEN_ROUNDS
        while not self._pool.cancelled(pause):
            start = time.monotonic()
            batch = self._feed.next_round()
            cost = time.monotonic() - start
            pause = max(_SECONDS_BETWEEN_ROUNDS, cost / _SHARE_FOR_LOOKING)
            self._audit.replay(batch)
        self._audit.waiting += self._feed.unsettled

    def _replay(self, batch: Round) -> None:
        """Replay BATCH, and whatever else was asked, unless a signal comes first."""
        # A signal calls off the pool's work by itself, and the summary is to follow.
        command.on_signals(lambda *_: None)
        if self._options.follow:
            # A shell has its background jobs ignore this.
            signal.signal(signal.SIGINT, lambda *_: None)
            command.tell(NAME, "following the queue; press Ctrl-C for the summary")
        self._audit.replay(batch)
        if self._options.follow:
            self._follow()
            self._pool.resume()
        findings = self._audit.findings
        self._keepsakes.hand_over(findings.bugs())
        if self._options.minimize:
            minimize.minimize(findings, self._audit.target, self._options.output)
        command.exit_on_signals()

    def run(self) -> int:
        """Do the audit, and return the exit status."""
        options, audit = self._options, self._audit
        batch = self._first_round()
        if options.minimize:
            minimize.check(options.output, options.paths)
        readable = (file.path for file, _ in batch if os.path.isfile(file.path))
        sample = next((path for path in readable if os.access(path, os.R_OK)), None)
        targets = filter(None, (audit.target, audit.other))
        abilities = [checks.prepare(target, sample) for target in targets]
        for each in abilities:
            output.write_text(each.lines(), self._stream)

        with closing(self._keepsakes):
            self._replay(batch)
        command.begin_output()
        if options.json:
            output.write_json(summary.document(audit, abilities))
        else:
            output.write_text(summary.lines(audit, options.follow))
        if failure := audit.constant_failure:
            command.tell(NAME, f"the program failed on every input, as with {failure}")

        if audit.findings.misses.counts().get("unreadable") == audit.replayed:
            raise TriageError("no input could be read")
        if audit.waiting and not options.follow and not audit.found_p():
            raise TriageError("interrupted before all inputs were replayed")
        return int(audit.found_p())


def _audit(options: argparse.Namespace) -> int:
    """Do what OPTIONS ask, and return the exit status."""
    scratch = os.environ.get("TMPDIR") or tempfile.gettempdir()
    inputs.require_outside(scratch, options.paths, "set TMPDIR to another folder")
    return _Session(options).run()


def main(version: str) -> int:
    """Run the command, whose --version says VERSION, and return its status."""
    options = _parse(sys.argv[1:], version)
    return command.run(NAME, lambda: _audit(options))
