"""Run commands, and fail with what they said."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import resource
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

Command = Sequence[str | Path]

# Settings of the user's that would change a build or a run behind the cache's back.
FOREIGN_PREFIXES = (
    "AFL_",
    "ASAN_",
    "MAKE",
    "MFLAGS",
    "CFLAGS",
    "CXXFLAGS",
    "CPPFLAGS",
    "LDFLAGS",
    "REZZAN_DEEP",
    "VALGRIND_OPTS",
)
LINES_SHOWN = 30


class Failure(Exception):
    """The benchmark cannot go on, for a reason that the user can read."""


def note(text: str) -> None:
    """Tell the user of progress."""
    print(text, file=sys.stderr, flush=True)


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """Return the environment for a command, with EXTRA added."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(FOREIGN_PREFIXES)}
    return {**kept, "LC_ALL": "C", **(extra or {})}


def attempt(
    command: Command,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
) -> subprocess.CompletedProcess[bytes]:
    """Run COMMAND and return how it ended, well or not."""
    return subprocess.run(
        command,
        cwd=cwd,
        env=environment(env),
        input=stdin,
        capture_output=True,
        check=False,
    )


def failure(command: Command, status: int, output: bytes) -> Failure:
    """Return the error for a COMMAND that ended with STATUS, after OUTPUT."""
    said = output.decode(errors="replace").splitlines()[-LINES_SHOWN:]
    head = f"{shlex.join(map(str, command))} ended with status {status}:"
    return Failure("\n".join([head, *said]))


def succeed(
    command: Command, *, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[bytes]:
    """Run COMMAND, which must succeed, and return how it ended."""
    done = attempt(command, cwd=cwd, env=env)
    if done.returncode:
        raise failure(command, done.returncode, done.stdout + done.stderr)
    return done


def run(
    command: Command, *, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> str:
    """Run COMMAND, which must succeed, and return its output."""
    return succeed(command, cwd=cwd, env=env).stdout.decode(errors="replace")


def cpu_seconds(command: Command) -> float:
    """Run COMMAND and return the CPU time that it and its children took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime


def require(path: Path, package: str) -> Path:
    """Return PATH, which the Debian PACKAGE installs."""
    if not path.exists():
        raise Failure(f"{path} is missing; install the package {package}")
    return path


def require_commands(names: Iterable[str]) -> None:
    """Fail unless there is each command in NAMES, from the Debian package of its name."""
    for name in names:
        if not shutil.which(name):
            raise Failure(f"{name} is missing; install the package {name}")
