# Put a copy of an input where the target looks for it, as afl-fuzz did.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import os
import tempfile
import threading
from collections.abc import Iterator

from . import TriageError
from .campaign import Setup

# Only one target at a time can have an input of a fixed name.
_FIXED_NAME = threading.Lock()


def base_name(setup: Setup) -> str | None:
    """Return what SETUP calls an input, without the folder, if that matters."""
    if setup.file:
        return os.path.basename(setup.file)
    return f"input.{setup.extension.removeprefix('.')}" if setup.extension else None


@contextlib.contextmanager
def _borrowed(path: str) -> Iterator[None]:
    """Keep the name PATH free for the block, and then put back what had it."""
    folder = os.path.dirname(path)
    if not os.path.isdir(folder):
        raise TriageError(f"'{folder}', the folder for the target's input, is missing")
    with _FIXED_NAME:
        saved = None
        if os.path.lexists(path):
            if not os.path.isfile(path):
                raise TriageError(f"'{path}' is not a regular file")
            descriptor, saved = tempfile.mkstemp(prefix="rezzan-saved-", dir=folder)
            os.close(descriptor)
            os.replace(path, saved)
        try:
            yield
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(path)
            if saved:
                os.replace(saved, path)


@contextlib.contextmanager
def place(setup: Setup, name: str, told: bool) -> Iterator[str]:
    """Yield a free path for the input NAME, for a target of SETUP that is TOLD
    the path or not."""
    if setup.file and not told:
        with _borrowed(os.path.abspath(setup.file)):
            yield os.path.abspath(setup.file)
    else:
        with tempfile.TemporaryDirectory(prefix="rezzan-") as folder:
            yield os.path.join(folder, base_name(setup) or name)
