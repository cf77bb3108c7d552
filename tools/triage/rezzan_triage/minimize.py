# Shrink each bug's input with afl-tmin, and keep the result if it is the same bug.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import hashlib
import math
import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from . import TriageError, replay
from .bugs import Bug, Findings
from .inputs import Input
from .replay import Target
from .report import Report

# afl-tmin keeps any input that crashes, so it may slip to another bug; it is
# then held to the input's path.  A program without coverage has no fork server.
_WAYS: list[dict[str, str]] = [{}, {"AFL_TMIN_EXACT": "1"}, {"AFL_NO_FORKSRV": "1"}]
_AS_FUZZED = replay.QUICK | {"abort_on_error": "1"}
_LEAST_MILLISECONDS = 10


def check(output: str, sources: Iterable[str]) -> None:
    """Make sure that the inputs from SOURCES can be shrunk into OUTPUT."""
    if not shutil.which("afl-tmin"):
        raise TriageError("--minimize needs afl-tmin, from the package afl++")
    for source in sources:
        if Path(output).resolve().is_relative_to(Path(source).resolve()):
            raise TriageError(
                f"'{output}' is inside '{source}', which must not change;"
                " name another folder with --output"
            )
    os.makedirs(output, exist_ok=True)


def _run_tmin(target: Target, path: str, way: dict[str, str]) -> bytes | None:
    """Return what afl-tmin, with the variables WAY, makes of the input at PATH."""
    with tempfile.TemporaryDirectory(prefix="rezzan-") as scratch:
        result = Path(scratch, "result")
        milliseconds = max(_LEAST_MILLISECONDS, math.ceil(target.seconds * 1000))
        # afl-tmin writes in its current folder, which may be the fuzzer's.
        command = ["env", "-C", scratch, "afl-tmin", "-m", "none"]
        command += ["-t", str(milliseconds), "-i", os.path.abspath(path)]
        command += ["-o", str(result), "--", "/bin/sh", "-c"]
        command += ['cd "$0" && exec "$@"', os.getcwd(), *target.command]
        target.pool.run(command, replay.environment(_AS_FUZZED) | way, os.devnull, None)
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
        data = _run_tmin(target, bug.example.path, way)
        if data is None:
            continue
        tried = True
        # Named by its content, it cannot replace an earlier run's result.
        name = f"{bug.identity}-{hashlib.sha256(data).hexdigest()[:8]}"
        with tempfile.TemporaryDirectory(prefix="rezzan-") as scratch:
            Path(scratch, name).write_bytes(data)
            found = target.replay(os.path.join(scratch, name), symbolize=True)
        if isinstance(found, Report) and found.identity(depth) == bug.identity:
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
        findings.bugs(),
        lambda bug: _shrink(bug, target, findings.depth, output),
        record,
    )
