# Folders of inputs, which are named by their SHA-1 as libFuzzer names them.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

# AFL++ takes no larger input.
MAX_SIZE = 1 << 20


def name_of(data: bytes) -> str:
    """Return the name for an input of DATA."""
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()


def _fail(error: OSError) -> None:
    """Keep os.walk from passing over ERROR."""
    raise error


def _files(path: str) -> Iterator[str]:
    """Yield PATH if it is a file, or the files below it that are not hidden."""
    if not os.path.isdir(path):
        yield path
        return
    for folder, inner, names in os.walk(path, onerror=_fail):
        inner[:] = [name for name in inner if not name.startswith(".")]
        paths = (os.path.join(folder, n) for n in names if not n.startswith("."))
        yield from filter(os.path.isfile, paths)


def read(paths: Iterable[str], limit: int) -> Iterator[bytes]:
    """Yield the first LIMIT bytes of each input at PATHS."""
    for path in paths:
        for file in _files(path):
            with open(file, "rb") as stream:
                yield stream.read(limit)


def add(folder: Path, inputs: Iterable[bytes]) -> dict[str, int]:
    """Put INPUTS in FOLDER, and return their sizes by name."""
    folder.mkdir(exist_ok=True)
    sizes = {}
    for data in inputs:
        name = name_of(data)
        sizes[name] = len(data)
        if not (folder / name).exists():
            # Another fuzzer may be reading the folder.
            partial = folder / f".{name}.{os.getpid()}"
            partial.write_bytes(data)
            partial.replace(folder / name)
    return sizes
