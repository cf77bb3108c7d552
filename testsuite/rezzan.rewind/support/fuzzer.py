# The fuzzer's side of AFL++'s fork server, to see each process id and status.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import select
import struct
import subprocess
from collections import namedtuple
from contextlib import suppress
from pathlib import Path

REQUESTS, ANSWERS = 198, 199
# From version 4.20 on, the greeting starts so, and is answered.
NEW_GREETING = 0x41464C
PATIENCE = 60

# What the fuzzer looks for in a program, and the variable that it then sets.
SIGNATURES = {
    b"##SIG_AFL_DEFER_FORKSRV##": "__AFL_DEFER_FORKSRV",
    b"##SIG_AFL_PERSISTENT##": "__AFL_PERSISTENT",
}

Run = namedtuple("Run", "pid status output")


def build(name, *arguments, compiler="afl-rezzan-gcc", **env):
    """Compile the program NAME from ARGUMENTS with ENV, and return its path."""
    folder = Path(os.environ["srcdir"], "support")
    flags = ["-O1", "-Wall", "-Wextra", "-Werror", "-D_GNU_SOURCE"]
    words = [folder / a if (folder / a).is_file() else a for a in arguments]
    subprocess.run([compiler, *flags, *words, "-o", name], env={**os.environ, **env}, check=True)
    return f"./{name}"


def descendants(pid):
    """Return the ids of the processes below PID, each before its own children."""
    parents = {}
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parents[int(status.parent.name)] = int(status.read_text().rsplit(")")[-1].split()[1])
    found = [pid]
    for known in found:
        found += [child for child, parent in parents.items() if parent == known]
    return found[1:]


class Server:
    """PROGRAM's fork server.  A run reads standard input, and writes descriptor 9."""

    def __init__(self, program, options="", prepare=None):
        env = {**os.environ, "REZZAN_OPTIONS": f"symbolize=0:{options}"}
        for signature, variable in SIGNATURES.items():
            if signature in Path(program).read_bytes():
                env[variable] = "1"
        self.input = os.memfd_create("input")
        self.output = os.open("output", os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND)
        self.errors = Path("errors")
        their_requests, self.requests = os.pipe()
        self.answers, their_answers = os.pipe()

        def connect():
            os.dup2(their_requests, REQUESTS)
            os.dup2(their_answers, ANSWERS)
            os.dup2(os.dup(self.output), 9)
            if prepare:
                prepare()

        with self.errors.open("w") as errors:
            self.process = subprocess.Popen(
                program,
                stdin=self.input,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                close_fds=False,
                preexec_fn=connect,  # noqa: PLW1509
                env=env,
            )
        os.close(their_requests)
        os.close(their_answers)
        self.killed = False
        if (greeting := self.receive()) >> 8 == NEW_GREETING:
            self.send(~greeting)
            while self.receive() != greeting:
                pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for file in self.requests, self.answers, self.input, self.output:
            os.close(file)
        self.process.wait(PATIENCE)

    def send(self, word):
        os.write(self.requests, struct.pack("i", word))

    def ready(self, seconds):
        return select.select([self.answers], [], [], seconds)[0]

    def receive(self):
        assert self.ready(PATIENCE), "the server does not answer"
        return struct.unpack("i", os.read(self.answers, 4))[0]

    def start(self, data):
        """Begin a run on DATA, and return its process id."""
        os.ftruncate(self.input, 0)
        os.pwrite(self.input, data, 0)
        os.lseek(self.input, 0, os.SEEK_SET)
        os.ftruncate(self.output, 0)
        self.send(self.killed)
        self.killed = False
        return self.receive()

    def finish(self, pid):
        """Wait for the end of the run in PID."""
        status = os.waitstatus_to_exitcode(self.receive())
        return Run(pid, status, os.pread(self.output, 1 << 20, 0).decode())

    def kill(self, pid, signal=9):
        """Give the run in PID a time-out.  It may have just ended."""
        self.killed = True
        try:
            os.kill(pid, signal)
        except ProcessLookupError:
            pass

    def run(self, text):
        return self.finish(self.start(text.encode()))

    def tally(self):
        """Return the last line that stats=1 gave about rewinding."""
        lines = self.errors.read_text().splitlines()
        return [line for line in lines if line.startswith("ReZZan rewinding: ")][-1]
