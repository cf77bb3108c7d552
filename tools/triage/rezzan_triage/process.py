# Run programs side by side, each within a time limit and leaving nothing behind.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from . import TriageError
from .progress import Progress

# How much of the end of a program's output is kept.
MAX_OUTPUT = 1 << 18

T = TypeVar("T")
R = TypeVar("R")


class Ending(NamedTuple):
    """How a program ended, and the last that it wrote."""

    status: int | None  # Negative for a signal; None if its time ran out.
    output: str


class Pool:
    """Runs up to JOBS programs at once."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        # The first is readable once the work is called off.
        self._cancelled, self._cancel = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        # Python handles a signal only in the main thread, which may sleep on
        # until the workers end.  So the signal itself must end them.
        signal.set_wakeup_fd(self._cancel)

    def cancelled(self, seconds: float = 0) -> bool:
        """Return whether the work is called off, now or within SECONDS."""
        return bool(select.select([self._cancelled], [], [], seconds)[0])

    def resume(self) -> None:
        """Take work again after it was called off."""
        while self.cancelled():
            os.read(self._cancelled, select.PIPE_BUF)

    def each(
        self,
        title: str,
        total: int,
        items: Iterable[T],
        work: Callable[[T], R],
        collect: Callable[[T, R], None],
    ) -> None:
        """Do WORK on the TOTAL ITEMS in parallel, and COLLECT one result at a time."""
        pending = iter(items)
        lock = threading.Lock()

        def serve(progress: Progress) -> None:
            try:
                while not self.cancelled():
                    with lock:
                        item = next(pending, None)
                    if item is None:
                        return
                    result = work(item)
                    # A run that was cut short would pass for a hang.
                    if self.cancelled():
                        return
                    with lock:
                        collect(item, result)
                        progress.advance()
            except BaseException:
                os.write(self._cancel, b"\0")
                raise

        bar = Progress(title, total)
        with contextlib.closing(bar), ThreadPoolExecutor(self._jobs) as pool:
            try:
                count = min(self._jobs, total)
                for worker in [pool.submit(serve, bar) for _ in range(count)]:
                    worker.result()
            except BaseException:
                os.write(self._cancel, b"\0")
                raise

    def run(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        stdin: str,
        seconds: float | None,
    ) -> Ending:
        """Run COMMAND on the file STDIN for SECONDS, then kill its process group."""
        with open(stdin, "rb") as source:
            try:
                child = subprocess.Popen(
                    command,
                    env=environment,
                    stdin=source,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    start_new_session=True,
                )
            except OSError as error:
                message = f"cannot run '{command[0]}': {error.strerror}"
                raise TriageError(message) from error
        output = bytearray()
        with child:
            assert child.stderr
            try:
                ended = self._watch(child.pid, child.stderr.fileno(), output, seconds)
            finally:
                # The child is not yet reaped, so the number is still its own.
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(child.pid, signal.SIGKILL)
        text = output.decode(errors="backslashreplace")
        return Ending(child.returncode if ended else None, text)

    def _watch(
        self, pid: int, pipe: int, output: bytearray, seconds: float | None
    ) -> bool:
        """Keep the end of PIPE in OUTPUT.  Return whether PID ends in SECONDS."""
        start = time.monotonic()
        process = os.pidfd_open(pid)
        try:
            poller = select.poll()
            for descriptor in (pipe, process, self._cancelled):
                poller.register(descriptor, select.POLLIN)
            while True:
                left = None
                if seconds is not None:
                    left = max(0, start + seconds - time.monotonic()) * 1000
                ready = dict(poller.poll(left))
                if pipe in ready:
                    # One read empties a pipe, so none is needed after the end.
                    data = os.read(pipe, MAX_OUTPUT)
                    if not data:
                        poller.unregister(pipe)
                    output += data
                    del output[:-MAX_OUTPUT]
                if process in ready or self._cancelled in ready or left == 0:
                    return process in ready
        finally:
            os.close(process)
