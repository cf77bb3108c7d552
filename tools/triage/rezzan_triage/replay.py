# Run the target on one input, in an environment that lets it report.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import dataclasses
import itertools
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from . import TriageError, inputs, placing, report, settings
from .campaign import Setup, Setups
from .process import Ending, Pool
from .report import Report

# The extra time for a replay that records stacks and reads debug information.
_SYMBOLIZE_SECONDS = 60
_MAX_DETAIL = 200
_LEAKS_IGNORED = "; a seed leaks too, so leaks count only with detect_leaks=1"

Outcome = Literal["no-report", "hang", "no-crash", "unreadable"]


class Miss(NamedTuple):
    """Why an input gave no report."""

    outcome: Outcome
    detail: str


class Run(NamedTuple):
    """What one run of the target gave."""

    found: Report | Miss
    notes: frozenset[str] = frozenset()  # What the sanitizer said besides.


# The miss of a run that ends as it should.
SUCCESS = Miss("no-crash", "exit status 0")


def _miss(ending: Ending, seconds: float) -> Miss:
    """Describe ENDING, of a run that had SECONDS and gave no report."""
    if ending.status is None:
        return Miss("hang", f"still running after {seconds:g} s")
    if ending.status == 0:
        return SUCCESS
    last = ending.output.strip().rpartition("\n")[2][-_MAX_DETAIL:]
    said = f": {last}" if last else ""
    # A shell that ran the program passes a signal on as 128 and its number.
    number = -ending.status if ending.status < 0 else ending.status - 128
    if ending.status < 0 or 0 < number <= signal.SIGSYS:
        return Miss("no-report", f"signal {number} ({signal.strsignal(number)}){said}")
    return Miss("no-crash", f"exit status {ending.status}{said}")


def _verdict(reports: list[Report]) -> Report | None:
    """Return the one of a run's REPORTS that stands for it."""
    # A program may go on after UBSan's error, and leaks are found at its end.
    lateness = {report.UNDEFINED: 1, report.LEAK: 2}
    return min(reports, key=lambda r: lateness.get(r.error, 0), default=None)


@contextlib.contextmanager
def _log_folder() -> Iterator[str]:
    """Yield the path of a new folder.  It has no double quote, which an option
    could not hold beside a single one."""
    with tempfile.TemporaryDirectory(prefix="rezzan-") as folder:
        descriptor = os.open(folder, os.O_PATH)
        try:
            yield f"/proc/{os.getpid()}/fd/{descriptor}" if '"' in folder else folder
        finally:
            os.close(descriptor)


class Target:
    """The program under test, which reads the file `@@', one of a fixed name, or
    standard input."""

    def __init__(
        self, command: Sequence[str], seconds: float, pool: Pool, setups: Setups
    ) -> None:
        program = command[0]
        if not shutil.which(program):
            reason = "no such program"
            if os.path.isfile(program) and os.access(program, os.X_OK):
                reason = f"not in PATH; write './{program}'"
            elif os.path.exists(program):
                reason = "not an executable file"
            raise TriageError(f"'{program}': {reason}")
        self.command = command
        self.seconds = seconds
        self.pool = pool
        self.checks: tuple[str, ...] = ()  # For each setup.
        self._setups = setups
        self.told_path = any("@@" in argument for argument in command[1:])
        self._leaks_crashed: dict[Setup, bool | None] = {}
        self._environments: dict[object, dict[str, str]] = {}

    def arguments(self, path: str) -> list[str]:
        """Return the command with PATH for each `@@'."""
        return [self.command[0], *(a.replace("@@", path) for a in self.command[1:])]

    def setup_of(self, path: str) -> Setup:
        """Return how to run the target on the input at PATH."""
        return dataclasses.replace(self._setups.of(path), checks=self.checks)

    def _leaks_matter(self, origin: str, setup: Setup) -> bool | None:
        """Return whether a leak may be why the input at ORIGIN, with SETUP, was
        saved; or None if there is no telling, or the user or an audit has told."""
        if setup.checks:
            return None
        if not setup.survivor:
            return True if os.path.basename(origin).startswith("leak-") else None
        # afl-fuzz keeps no note of the sanitizer's options.  But if leaks were
        # crashes, then nothing in its queue leaks.
        if setup not in self._leaks_crashed:
            found = self.run(setup.survivor, setup, settings.QUICK, True).found
            leaky = isinstance(found, Report) and found.error == report.LEAK
            chosen = settings.leaks_chosen_p(setup)
            self._leaks_crashed[setup] = None if chosen else not leaky
        return self._leaks_crashed[setup]

    def replay(self, path: str, symbolize: bool, origin: str = "") -> Run:
        """Run the target on a copy of PATH, which it is thus free to change.  PATH
        was made from the input at ORIGIN, if that is given."""
        setup = self.setup_of(origin or path)
        leaks = self._leaks_matter(origin or path, setup)
        found, notes = self.run(path, setup, {} if symbolize else settings.QUICK, leaks)
        if not symbolize and isinstance(found, Report) and found.error == report.LEAK:
            # Nothing but their allocations' stacks tells leaks apart.
            again = self.run(path, setup, {"symbolize": "0"}, leaks).found
            found = again if isinstance(again, Report) else found
        if symbolize and isinstance(found, Miss) and found.outcome == "hang":
            # To find an uninitialized value's origin, the run is repeated many times.
            found = self.run(path, setup, {"malloc_context_size": "0"}, leaks).found
        if leaks is False and isinstance(found, Miss) and found.outcome == "no-crash":
            found = found._replace(detail=found.detail + _LEAKS_IGNORED)
        return Run(found, notes)

    def _environment(
        self, setup: Setup, options: Mapping[str, str], leaks: bool | None
    ) -> dict[str, str]:
        """Return a copy of the variables for SETUP, OPTIONS and LEAKS."""
        key = setup, tuple(options.items()), leaks
        if key not in self._environments:
            self._environments[key] = settings.environment(setup, options, leaks)
        return dict(self._environments[key])

    def run(
        self, path: str, setup: Setup, options: Mapping[str, str], leaks: bool | None
    ) -> Run:
        """Run the target on a copy of PATH, with SETUP, OPTIONS and LEAKS."""
        seconds = self.seconds + (
            0 if options is settings.QUICK else _SYMBOLIZE_SECONDS
        )
        name = os.path.basename(path)
        with _log_folder() as logs, placing.place(setup, name, self.told_path) as copy:
            try:
                inputs.require_regular(path)
                shutil.copyfile(path, copy)
            except OSError as error:
                return Run(Miss("unreadable", error.strerror or str(error)))

            # A log survives a target that floods or closes standard error.
            variables = self._environment(setup, options, leaks)
            for variable in settings.VARIABLES:
                variables[variable] += f':log_path="{logs}/{variable}"'
            stdin = os.devnull if self.told_path or setup.file else copy
            ending = self.pool.run(self.arguments(copy), variables, stdin, seconds)

            lines = ending.output.split("\n")
            said = next(filter(None, map(report.last_words_in, lines[:-5:-1])), None)
            files = [os.path.join(logs, file) for file in sorted(os.listdir(logs))]
            reports = [found for file in files for found in report.read(file, said)]
            notes = report.notes_in(
                itertools.chain(*map(report.lines_of, files), lines)
            )
        logged = bool(reports)
        # GCC's UBSan ignores log_path beside another sanitizer.  After a run that
        # ends well, anything else is only the program's output.
        for found in report.parse(lines):
            ubsan = found.error == report.UNDEFINED and "#0 0x" in found.text
            if ubsan or (ending.status != 0 and not logged):
                reports.append(found)
        return Run(_verdict(reports) or _miss(ending, self.seconds), notes)
