# Run a harness, by itself or under one of AFL++'s tools.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from . import LaunchError
from .options import Options

_POLL_SECONDS = 0.2
_PATIENCE_SECONDS = 10
_LONGEST_TIMEOUT = 86400
_LINES_OF_LOG = 20
_CONTROL = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|[()].)|[\x0e\x0f\r]")

# The user's settings rank above these.  A shared machine is rarely tuned.
_AFL_DEFAULTS = {
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES": "1",
    "AFL_NO_AFFINITY": "1",
    "AFL_SKIP_CPUFREQ": "1",
}
# afl-fuzz sees an error only if it ends in a signal.  And if it finds one of its
# variables unset, what it puts there overrides the program's choice about leaks.
_AFL_SANITIZERS = {
    "ASAN_OPTIONS": "abort_on_error=1:symbolize=0",
    "LSAN_OPTIONS": "abort_on_error=1:symbolize=0",
    "MSAN_OPTIONS": "abort_on_error=1:symbolize=0:exit_code=86",
    "REZZAN_OPTIONS": "abort_on_error=1:symbolize=0",
    "UBSAN_OPTIONS": "abort_on_error=1:symbolize=0",
}
_REPLAY_DEFAULTS = "abort_on_error=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1"

# What a report says of the kind of a failure, and whether libFuzzer would have
# given the sanitizer's exit status for it or its own.
_VERDICTS = [
    (re.compile(rb"Sanitizer: detected memory leaks"), "leak", False),
    (re.compile(rb"Sanitizer: (?:allocation-size|out-of-mem|rss-limit)"), "oom", False),
    (re.compile(rb"Sanitizer: (?:ABRT|ILL|TRAP) "), "crash", False),
    (re.compile(rb"libFuzzer: timeout after"), "timeout", True),
]


class Failure(NamedTuple):
    """How a replay failed."""

    kind: str  # The start of the name of the saved input.
    status: int
    culprit: Path | None  # The input that ran last.


def _append(variables: dict[str, str], name: str, settings: str) -> None:
    """Put SETTINGS above those in the variable NAME."""
    variables[name] = ":".join(filter(None, (variables.get(name), settings)))


@contextlib.contextmanager
def _supervised(child: subprocess.Popen[bytes]) -> Iterator[None]:
    """Make sure that CHILD has ended when the block does."""
    with child:
        try:
            yield
        finally:
            child.send_signal(signal.SIGTERM)
            try:
                child.wait(_PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                child.kill()


class Harness:
    """The program that COMMAND starts in FOLDER.  SCRATCH is for the job's files."""

    def __init__(
        self, command: list[str], folder: str, options: Options, scratch: Path
    ) -> None:
        self.command = command
        self._folder = folder
        self.options = options
        self.scratch = scratch
        self._variables = dict(os.environ)
        allocation_limit = options.malloc_limit_mb or options.rss_limit_mb
        for key, value, given in (
            ("detect_leaks", min(options.detect_leaks, 1), options.detect_leaks >= 0),
            ("max_allocation_size_mb", allocation_limit, allocation_limit > 0),
            ("hard_rss_limit_mb", options.rss_limit_mb, options.rss_limit_mb > 0),
        ):
            if given:
                _append(self._variables, "REZZAN_OPTIONS", f"{key}={value}")

    def replay(self, path: Path) -> Failure | None:
        """Run the inputs at PATH, with the harness's output shown."""
        variables = self._variables | {"ASAN_OPTIONS": _REPLAY_DEFAULTS}
        _append(variables, "ASAN_OPTIONS", os.environ.get("ASAN_OPTIONS", ""))
        progress = self.scratch / "progress"
        kind, own_status = "crash", True
        with progress.open("wb") as stream:
            child = subprocess.Popen(
                self.command,
                cwd=self._folder,
                env=variables | {"__REZZAN_JOB": f"{stream.fileno()}:{path}"},
                stdin=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[stream.fileno()],
            )
        with _supervised(child):
            assert child.stderr
            for line in child.stderr:
                sys.stderr.buffer.write(line)
                for pattern, its_kind, its_status in _VERDICTS:
                    if pattern.search(line):
                        kind, own_status = its_kind, its_status
            sys.stderr.buffer.flush()
            status = child.wait()
        if status == 0:
            return None
        if status < 0 or not own_status:
            status = self.options.error_exitcode
        last = progress.read_bytes().rpartition(b"Running: ")[2].removesuffix(b"\n")
        return Failure(kind, status, Path(os.fsdecode(last)) if last else None)

    def run_under(
        self,
        tool: Sequence[str],
        settings: Mapping[str, str],
        enough: Callable[[], bool] = lambda: False,
    ) -> int:
        """Run the harness under TOOL, with the variables SETTINGS, until it ends
        or ENOUGH says so.  Return its exit status."""
        if not shutil.which(tool[0]):
            raise LaunchError(f"cannot find {tool[0]}, from the package afl++")
        variables = _AFL_DEFAULTS | self._variables | dict(settings)
        variables |= {"AFL_NO_UI": "1", "__REZZAN_JOB": "fuzz"}
        for name, required in _AFL_SANITIZERS.items():
            _append(variables, name, required)
        seconds = min(self.options.timeout or _LONGEST_TIMEOUT, _LONGEST_TIMEOUT)
        # The tool must not outlive a launcher that is killed.
        command = ["setpriv", "--pdeathsig", "TERM", "--", *tool]
        command += ["-t", str(1000 * seconds), "--", *self.command]
        with (self.scratch / "log").open("wb") as log:
            child = subprocess.Popen(
                command,
                cwd=self._folder,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        with _supervised(child):
            while not enough():
                with contextlib.suppress(subprocess.TimeoutExpired):
                    return child.wait(_POLL_SECONDS)
        return 0

    def tool_failure(self, tool: str) -> LaunchError:
        """Return the error for TOOL, which has just failed."""
        text = (self.scratch / "log").read_text(errors="backslashreplace")
        lines = [line for line in _CONTROL.sub("", text).split("\n") if line.strip()]
        ending = "\n  ".join(lines[-_LINES_OF_LOG:])
        return LaunchError(f"{tool} failed; its output ends:\n  {ending}")
