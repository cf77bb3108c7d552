# Find a fuzzer's inputs in a folder, or the logs of many runs.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import glob
import itertools
import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from . import TriageError

# When afl-fuzz resumes, it adds a date to the name of the old folder.
CRASHES = re.compile(r"crashes(?:\.\d.*)?")
QUEUE = re.compile("queue")
AFL_README = b"Command line used to find this crash"


class Input(NamedTuple):
    """A file to replay or read.  The smallest sorts first."""

    size: int
    path: str


def _instance_p(folder: str) -> bool:
    """Return whether FOLDER is the output of one afl-fuzz process."""
    marks = ("crashes", "hangs", "queue", "fuzzer_stats", "fuzzer_setup")
    return sum(os.path.exists(os.path.join(folder, mark)) for mark in marks) > 1


def _afl_readme_p(path: str) -> bool:
    """Return whether PATH is the note that afl-fuzz leaves among its crashes."""
    folder, name = os.path.split(os.path.abspath(path))
    if name != "README.txt" or not os.path.isfile(path):
        return False
    if CRASHES.fullmatch(os.path.basename(folder)):
        return True
    with contextlib.suppress(OSError), open(path, "rb") as stream:
        return stream.read(len(AFL_README)) == AFL_README
    return False


def _walk(folder: str, wanted: re.Pattern[str]) -> Iterator[str]:
    """Yield the files under FOLDER, but of a fuzzer's only those in its WANTED
    folders.  A folder within that cannot be read stands for itself."""
    with os.scandir(folder) as entries:
        folders = [
            entry.path
            for entry in entries
            if os.path.isdir(entry)
            and not entry.name.startswith(".")
            and (not entry.is_symlink() or _instance_p(entry.path))
        ]
    if _instance_p(folder):
        folders = [f for f in folders if wanted.fullmatch(os.path.basename(f))]
    elif not any(map(_instance_p, folders)):
        # A second reading saves holding the names, which may be millions.
        with os.scandir(folder) as entries:
            for entry in entries:
                if not os.path.isdir(entry) and not _afl_readme_p(entry.path):
                    yield entry.path
    for inner in folders:
        try:
            yield from _walk(inner, wanted)
        except OSError:
            yield inner


def expand(path: str, wanted: re.Pattern[str], logs: bool = False) -> Iterable[str]:
    """Return the files that PATH stands for; WANTED is as for `_walk'.  With LOGS,
    PATH may be a log_path."""
    runs = glob.glob(glob.escape(path) + ".[0-9]*") if logs and path else []
    if os.path.isdir(path):
        return itertools.chain(_walk(path, wanted), runs)
    if os.path.lexists(path):
        return [path, *runs]
    if not runs:
        also = ", and no log is named so with a process number" if logs else ""
        raise TriageError(f"'{path}': no such folder or file{also}")
    return runs


def find(paths: Iterable[str], logs: bool) -> list[Input]:
    """Return the crashes, or LOGS, at PATHS: each once, the smallest first."""
    found = {}
    for path in paths:
        for file in expand(path, CRASHES, logs):
            size = os.path.getsize(file) if os.path.isfile(file) else 0
            found[os.path.abspath(file)] = Input(size, file)
    return sorted(found.values())


def require_regular(path: str) -> None:
    """Raise OSError unless PATH is a regular file; a pipe would block for ever."""
    if not stat.S_ISREG(os.stat(path).st_mode):
        # Of a folder, tell why its files are not there in its place.
        if os.path.isdir(path):
            os.scandir(path).close()
        raise OSError(0, "Not a regular file")


def require_outside(path: str, sources: Iterable[str], remedy: str) -> None:
    """Make sure that writing to PATH changes none of SOURCES, or propose REMEDY."""
    for source in sources:
        if Path(path).resolve().is_relative_to(Path(source).resolve()):
            raise TriageError(
                f"'{path}' is inside '{source}', which must not change; {remedy}"
            )
