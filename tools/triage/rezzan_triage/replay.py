# Run the target on one input, in an environment that lets it report.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import re
import shutil
import signal
import tempfile
from collections.abc import Sequence
from typing import Literal, NamedTuple

from . import TriageError, inputs, report
from .process import Ending, Pool
from .quoting import shell_word
from .report import Report

# The extra time for a replay that records stacks and reads debug information.
_SYMBOLIZE_SECONDS = 60
_MAX_DETAIL = 200

_VARIABLES = ("ASAN_OPTIONS", "REZZAN_OPTIONS")
_SEPARATOR = re.compile(r"[\s:,]")
_OPTION = re.compile(r"""(?:[^\s:,"']|"[^"]*"|'[^']*')+""")
# These replace the user's, which could hide a report or a part of it.
_FORCED = {
    "abort_on_error": "0",
    "color": "never",
    "halt_on_error": "1",
    "handle_segv": "1",
    "help": "0",
    "log_path": "stderr",
    "malloc_context_size": "30",
    "symbolize": "1",
}
# What afl-fuzz tells AddressSanitizer, and would otherwise change the verdict.
_AS_FUZZED = {"ASAN_OPTIONS": ["detect_leaks=0", "allocator_may_return_null=1"]}
QUICK = {"symbolize": "0", "malloc_context_size": "0"}

Outcome = Literal["no-report", "hang", "no-crash", "unreadable"]


class Miss(NamedTuple):
    """Why an input gave no report."""

    outcome: Outcome
    detail: str


def _users_options(variable: str) -> list[str]:
    """Return the user's settings in VARIABLE that cannot hide a report."""
    settings = _OPTION.findall(os.environ.get(variable, ""))
    return [s for s in settings if s.partition("=")[0].lower() not in _FORCED]


def environment(settings: dict[str, str]) -> dict[str, str]:
    """Return the target's environment, with SETTINGS above all other options."""
    result = dict(os.environ)
    result.pop("REZZAN_DISABLED", None)
    # Give a program under rezzan-run the addresses that it had under the fuzzer.
    result["REZZAN_RANDOMIZE_HEAP"] = "0"
    forced = [f"{key}={value}" for key, value in (_FORCED | settings).items()]
    for variable in _VARIABLES:
        options = _AS_FUZZED.get(variable, []) + _users_options(variable) + forced
        result[variable] = ":".join(options)
    return result


def _miss(ending: Ending, seconds: float) -> Miss:
    """Describe ENDING, of a run that had SECONDS and gave no report."""
    if ending.status is None:
        return Miss("hang", f"still running after {seconds:g} s")
    if ending.status == 0:
        return Miss("no-crash", "exit status 0")
    last = ending.output.strip().rpartition("\n")[2][-_MAX_DETAIL:]
    said = f": {last}" if last else ""
    # A shell that ran the program passes a signal on as 128 and its number.
    number = -ending.status if ending.status < 0 else ending.status - 128
    if ending.status < 0 or 0 < number <= signal.SIGSYS:
        return Miss("no-report", f"signal {number} ({signal.strsignal(number)}){said}")
    return Miss("no-crash", f"exit status {ending.status}{said}")


class Target:
    """The program under test, which reads the file `@@' or standard input."""

    def __init__(self, command: Sequence[str], seconds: float, pool: Pool) -> None:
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
        self.reads_file = any("@@" in argument for argument in command[1:])
        self._environments = {False: environment(QUICK), True: environment({})}

    def arguments(self, path: str) -> list[str]:
        """Return the command with PATH for each `@@'."""
        return [self.command[0], *(a.replace("@@", path) for a in self.command[1:])]

    def reproducer(self, path: str) -> str:
        """Return a shell command that runs the target on PATH."""
        path = f"./{path}" if path.startswith("-") else path
        words = [
            f"{variable}={shell_word(':'.join(_users_options(variable)))}"
            for variable in _VARIABLES
            if os.environ.get(variable)
        ]
        if os.environ.get("REZZAN_DISABLED"):
            words.append("REZZAN_DISABLED=0")
        words += map(shell_word, self.arguments(path))
        if not self.reads_file:
            words += ["<", shell_word(path)]
        return " ".join(words)

    def replay(self, path: str, symbolize: bool) -> Report | Miss:
        """Run the target on a copy of PATH, which it is thus free to change."""
        with tempfile.TemporaryDirectory(prefix="rezzan-") as scratch:
            name = os.path.basename(path)
            copy = os.path.join(scratch, name)
            try:
                inputs.require_regular(path)
                shutil.copyfile(path, copy)
            except OSError as error:
                return Miss("unreadable", error.strerror or str(error))

            # A log survives a target that floods or closes standard error.
            log = "report" if not name.startswith("report") else "log"
            variables = dict(self._environments[symbolize])
            quote = '"' if _SEPARATOR.search(scratch) else ""
            for variable in _VARIABLES:
                variables[variable] += f":log_path={quote}{scratch}/{log}{quote}"
            ending = self.pool.run(
                self.arguments(copy),
                variables,
                os.devnull if self.reads_file else copy,
                self.seconds + (_SYMBOLIZE_SECONDS if symbolize else 0),
            )
            for file in sorted(os.listdir(scratch)):
                if file.startswith(f"{log}."):
                    for found in report.read(os.path.join(scratch, file)):
                        return found
        if ending.status != 0:
            for found in report.parse(ending.output.split("\n")):
                return found
        return _miss(ending, self.seconds)
