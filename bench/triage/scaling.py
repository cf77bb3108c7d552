#!/usr/bin/env python3
# Show how rezzan-triage's time and memory grow with the number of crashes.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

BUGS = 10


class Subject(NamedTuple):
    """A command to measure, and what it works on."""

    command: str
    folder: str  # Which of the fuzzer's has the inputs.
    noun: str  # What its last line calls them.
    text: Callable[[int], str]  # That of each input, by its number.
    counts: list[int]  # The usual numbers of inputs.


def measure(
    subject: Subject, build: Path, program: Path, count: int
) -> tuple[float, float, int]:
    """Return the seconds, CPU seconds and peak KiB of SUBJECT, from BUILD, on COUNT
    inputs of PROGRAM."""
    with tempfile.TemporaryDirectory() as out:
        for folder in "crashes", "queue":
            Path(out, "default", folder).mkdir(parents=True)
        for n in range(count):
            name = f"id:{n:06},sig:06,src:000000,time:{n},execs:{n},op:havoc,rep:2"
            Path(out, "default", subject.folder, name).write_text(subject.text(n))
        start = time.monotonic()
        command = [str(build / "tools/triage" / subject.command), out, "--", str(program)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
            assert child.stdout
            text = child.stdout.read()
            usage = os.wait4(child.pid, 0)[2]
        seconds = time.monotonic() - start
    if not text.endswith(f"\n{count} {subject.noun}, {BUGS} bugs\n"):
        sys.exit(f"{subject.command} went wrong:\n{text[-2000:]}")
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def main(subject: Subject) -> None:
    """Print a row for each number of SUBJECT's inputs."""
    parser = argparse.ArgumentParser(description=f"Time {subject.command}.")
    parser.add_argument("build", type=Path, help="the top of the build tree")
    parser.add_argument("--counts", type=int, nargs="+", default=subject.counts)
    options = parser.parse_args()
    build = options.build.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "crasher")
        source = Path(__file__).with_name("crasher.c")
        compiler = build / "tools/wrappers/rezzan-gcc"
        subprocess.run([compiler, "-g", "-O1", source, "-o", program], check=True)
        print(f"{subject.noun:>7}  seconds  CPU ms each  against first  peak MiB")
        first = 0.0
        for count in options.counts:
            seconds, cpu, peak = measure(subject, build, program, count)
            each = cpu / count
            first = first or each
            print(
                f"{count:7}  {seconds:7.1f}  {each * 1000:11.2f}"
                f"  {each / first:13.2f}  {peak / 1024:8.1f}",
                flush=True,
            )


def crash(number: int) -> str:
    """Return the text of the crash with NUMBER."""
    return f"{number % BUGS}{'x' * (number % 997)}"


if __name__ == "__main__":
    main(Subject("rezzan-triage", "crashes", "crashes", crash, [1000, 3000, 10000]))
