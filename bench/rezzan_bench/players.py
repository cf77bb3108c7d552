"""Time several sessions of afl-fuzz that play one tape, in short turns.

A shared machine changes its speed by a third or more, for a second or so at a
time.  Sessions that ran one after another would each meet another speed.
"""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import socket
import struct
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from . import stats
from .process import Command, Failure, environment, failure

TURNS = 20
# The messages of tools/tape.c.
SECONDS, COUNT = struct.Struct("d"), struct.Struct("Q")

# It plays so many inputs, and returns the seconds that they took.
Player = Callable[[int], float]


@contextmanager
def started(command: Command, env: Mapping[str, str]) -> Iterator[Player]:
    """Yield a player for the fuzzer that COMMAND starts with ENV, once it is ready."""
    ours, theirs = socket.socketpair()
    with ours, tempfile.TemporaryFile() as log:
        with theirs:
            fuzzer = subprocess.Popen(
                command,
                env=environment({**env, "BENCH_SOCKET": str(theirs.fileno())}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno()],
            )

        def stopped() -> Failure:
            status = fuzzer.wait()
            log.seek(0)
            return failure(command, status, log.read())

        def play(count: int) -> float:
            with suppress(ConnectionError):
                if count:
                    ours.sendall(COUNT.pack(count))
                if answer := ours.recv(SECONDS.size, socket.MSG_WAITALL):
                    return float(SECONDS.unpack(answer)[0])
            raise stopped()

        try:
            # The first answer comes unasked.
            play(0)
            yield play
        finally:
            ours.close()
            fuzzer.wait()
        if fuzzer.returncode:
            raise stopped()


def take_turns(players: Mapping[str, Player], count: int) -> dict[str, float]:
    """Return the seconds that each of PLAYERS takes for COUNT inputs."""
    seconds = dict.fromkeys(players, 0.0)
    turns = min(TURNS, count)
    for turn in range(turns):
        share = count * (turn + 1) // turns - count * turn // turns
        for name in stats.rotated(list(players), turn):
            seconds[name] += players[name](share)
    return seconds
