"""Run afl-fuzz, and account for each crash that it saves."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from .builds import FUZZING_ENVIRONMENT
from .process import Command, attempt, run
from .workshop import digest

TIMEOUT_MILLISECONDS = 1000
REPLAY_SECONDS = 30
# The status of timeout(1) when the time is up.
TIMED_OUT = 124

ENVIRONMENT = {
    "AFL_NO_UI": "1",
    # The benchmark chooses the core, and changes no setting of the machine's.
    "AFL_NO_AFFINITY": "1",
    "AFL_SKIP_CPUFREQ": "1",
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES": "1",
}


class Target(NamedTuple):
    """A program, and its arguments with @@ for the input's file."""

    program: Path
    arguments: Sequence[str] = ()
    # A command to put first, when a finding is replayed.
    launcher: Sequence[str] = ()


@contextmanager
def scratch() -> Iterator[Path]:
    """Yield a folder in memory, so that no disk dilutes the figures."""
    with tempfile.TemporaryDirectory(prefix="rezzan-bench-", dir="/dev/shm") as folder:
        yield Path(folder)


def command(target: Target, seeds: Path, out: Path, options: Command) -> Command:
    """Return what fuzzes TARGET from the folder SEEDS into OUT, with more OPTIONS."""
    places: Command = ["-i", seeds, "-o", out, "-t", str(TIMEOUT_MILLISECONDS)]
    return ["afl-fuzz", *places, *options, "--", target.program, *target.arguments]


def fuzz(
    target: Target, seeds: Path, out: Path, options: Command, env: Mapping[str, str]
) -> None:
    """Run the command for TARGET, SEEDS, OUT and OPTIONS to its end, with ENV."""
    run(command(target, seeds, out, options), env={**ENVIRONMENT, **env})


def edges(target: Target, folder: Path, env: Mapping[str, str]) -> dict[str, frozenset[str]]:
    """Return by name the edges that TARGET, with ENV, takes for each file in FOLDER."""
    with scratch() as work:
        # afl-showmap would take any path that starts with /dev for a device.
        out = "maps"
        options: Command = ["-q", "-e", "-t", str(TIMEOUT_MILLISECONDS), "-i", folder, "-o", out]
        run(["afl-showmap", *options, "--", target.program, *target.arguments], cwd=work, env=env)
        return {f.name: frozenset(f.read_text().split()) for f in (work / out).iterdir()}


def findings(out: Path, kind: str) -> list[Path]:
    """Return the `crashes', `hangs' or `queue', by KIND, that were saved in OUT."""
    return sorted((out / "default" / kind).glob("id:*"))


def stability(out: Path) -> float:
    """Return the percentage of edges that the session in OUT found stable."""
    statistics = (out / "default/fuzzer_stats").read_text()
    return float(re.findall(r"^stability *: ([\d.]+)%", statistics, re.MULTILINE)[0])


def keep(finding: Path, folder: Path) -> Path:
    """Copy FINDING to FOLDER, under a name that equal inputs share."""
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(finding, folder / digest(finding)[:12]))


def verdict(target: Target, file: Path, env: Mapping[str, str] | None = None) -> str:
    """Return how TARGET ends on FILE: an error's name, a signal, or `no error'."""
    arguments = [
        str(file) if argument == "@@" else argument for argument in target.arguments
    ]
    return ending(target._replace(arguments=arguments), env, stdin=file.read_bytes())


def ending(
    target: Target,
    env: Mapping[str, str] | None,
    *,
    cwd: Path | None = None,
    stdin: bytes = b"",
) -> str:
    """Likewise for TARGET with its arguments as they are, in CWD and given STDIN."""
    options = FUZZING_ENVIRONMENT["ASAN_OPTIONS"] + ":handle_segv=1"
    done = attempt(
        ["timeout", str(REPLAY_SECONDS), *target.launcher, target.program, *target.arguments],
        cwd=cwd,
        env={**(env or {}), "ASAN_OPTIONS": options},
        stdin=stdin,
    )
    if report := re.search(rb"SUMMARY: \w+Sanitizer: ([\w-]+)", done.stderr):
        return report[1].decode()
    # This is how Valgrind heads an error.
    if report := re.search(rb"^==\d+== (\S.*)\n==\d+== +at 0x", done.stderr, re.MULTILINE):
        return f'"{report[1].decode(errors="replace")}"'
    if done.returncode == TIMED_OUT:
        return "a timeout"
    return f"signal {-done.returncode}" if done.returncode < 0 else "no error"
