# Shrink each bug's input with afl-tmin, and keep the result if it is the same bug.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import hashlib
import math
import os
import shlex
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from . import TriageError, inputs, placing, report, settings
from .bugs import Bug, Findings
from .campaign import Setup
from .inputs import Input
from .replay import Target
from .report import Report

# Room for the largest map that afl-tmin takes.  It asks a program for the real
# size, but a large one does not start without the room.
_MAP = {"AFL_MAP_SIZE": str(1 << 22)}
# afl-tmin keeps any input that crashes, so it may slip to another bug; it is
# then held to the input's path.  A program without coverage has no fork server.
_WAYS = [_MAP, _MAP | {"AFL_TMIN_EXACT": "1"}, {"AFL_NO_FORKSRV": "1"}]
_AS_FUZZED = settings.QUICK | {"abort_on_error": "1"}
_LEAST_MILLISECONDS = 10


def check(output: str, sources: Iterable[str]) -> None:
    """Make sure that the inputs from SOURCES can be shrunk into OUTPUT."""
    if not shutil.which("afl-tmin"):
        raise TriageError("--minimize needs afl-tmin, from the package afl++")
    inputs.require_outside(output, sources, "name another folder with --output")
    os.makedirs(output, exist_ok=True)


def _variables(bug: Bug, setup: Setup) -> tuple[dict[str, str], str]:
    """Return the variables for afl-tmin on BUG, and the shell commands that set
    those of SETUP, which are for the target alone."""
    variables = settings.environment(setup, _AS_FUZZED, None)
    leaks = f"detect_leaks={int(bug.report.error == report.LEAK)}"
    for name in settings.VARIABLES[:-1]:
        variables[name] += f":{leaks}"
    if bug.report.error == report.UNDEFINED:
        variables["UBSAN_OPTIONS"] += ":halt_on_error=1"
    own = (dict(setup.variables).keys() & variables.keys()) - set(settings.VARIABLES)
    exports = "".join(f"export {n}={shlex.quote(variables.pop(n))}; " for n in own)
    variables |= {name: os.environ[name] for name in own if name in os.environ}
    variables.pop("AFL_PRELOAD", None)
    return variables, exports


def _run_tmin(target: Target, bug: Bug, way: dict[str, str]) -> bytes | None:
    """Return what afl-tmin, with the variables WAY, makes of the input of BUG."""
    setup = target.setup_of(bug.example.path)
    variables, exports = _variables(bug, setup)
    # In an argument, afl-tmin would replace any `@@'.
    variables["REZZAN_PRELUDE"] = f"cd {shlex.quote(os.getcwd())} || exit; {exports}"
    with (
        tempfile.TemporaryDirectory(prefix="rezzan-") as scratch,
        placing.place(setup, "input", target.told_path) as copy,
    ):
        result = Path(scratch, "result")
        milliseconds = max(_LEAST_MILLISECONDS, math.ceil(target.seconds * 1000))
        # afl-tmin writes in its current folder, which may be the fuzzer's.
        command = ["env", "-C", scratch, "afl-tmin", "-m", "none"]
        command += ["-t", str(milliseconds), "-i", os.path.abspath(bug.witness.path)]
        command += ["-f", copy] if target.told_path or setup.file else []
        command += ["-o", str(result), "--", "/bin/sh", "-c"]
        command += ['eval "$REZZAN_PRELUDE"; exec "$@"', "sh", *target.command]
        target.pool.run(command, way | variables, os.devnull, None)
        return result.read_bytes() if result.exists() else None


def _shrink(bug: Bug, target: Target, depth: int, output: str) -> Input | str:
    """Return a smaller input for BUG, saved in OUTPUT, or why there is none."""
    if bug.example.size == 0:
        return "the input is empty"
    reason = "afl-tmin could not run the program"
    tried = False
    for way in _WAYS:
        if tried and "AFL_NO_FORKSRV" in way:
            break
        data = _run_tmin(target, bug, way)
        if data is None:
            continue
        tried = True
        # Named by its content, it cannot replace an earlier run's result.
        name = f"{bug.identity}-{hashlib.sha256(data).hexdigest()[:8]}"
        with tempfile.TemporaryDirectory(prefix="rezzan-") as scratch:
            Path(scratch, name).write_bytes(data)
            shrunken = os.path.join(scratch, name)
            found = target.replay(shrunken, True, bug.example.path).found
        if isinstance(found, Report) and bug.identity in found.by_bug(depth):
            Path(output, name).write_bytes(data)
            return Input(len(data), os.path.join(output, name))
        reason = "what afl-tmin made of it is not the same bug"
    return reason


def minimize(findings: Findings, target: Target, output: str) -> None:
    """Shrink the input of each bug in FINDINGS into the folder OUTPUT."""

    def record(bug: Bug, result: Input | str) -> None:
        if isinstance(result, str):
            bug.not_minimized = result
        else:
            bug.minimized = result

    target.pool.each(
        "Minimizing",
        len(findings.by_identity),
        findings.bugs(),
        lambda bug: _shrink(bug, target, findings.depth, output),
        record,
    )
