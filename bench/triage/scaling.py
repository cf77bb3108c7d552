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
from pathlib import Path

BUGS = 10


def measure(triage: Path, program: Path, count: int) -> tuple[float, float, int]:
    """Return the seconds, CPU seconds and peak KiB of TRIAGE on COUNT crashes."""
    with tempfile.TemporaryDirectory() as out:
        crashes = Path(out, "default", "crashes")
        crashes.mkdir(parents=True)
        crashes.with_name("queue").mkdir()
        for n in range(count):
            name = f"id:{n:06},sig:06,src:000000,time:{n},execs:{n},op:havoc,rep:2"
            (crashes / name).write_text(f"{n % BUGS}{'x' * (n % 997)}")
        start = time.monotonic()
        command = [str(triage), out, "--", str(program)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
            assert child.stdout
            text = child.stdout.read()
            usage = os.wait4(child.pid, 0)[2]
        seconds = time.monotonic() - start
    if not text.endswith(f"\n{count} crashes, {BUGS} bugs\n"):
        sys.exit(f"the triage went wrong:\n{text[-2000:]}")
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def main() -> None:
    """Print a row for each number of crashes."""
    parser = argparse.ArgumentParser(description="Time rezzan-triage.")
    parser.add_argument("build", type=Path, help="the top of the build tree")
    parser.add_argument("--counts", type=int, nargs="+", default=[1000, 3000, 10000])
    options = parser.parse_args()
    build = options.build.resolve()
    triage = build / "tools/triage/rezzan-triage"
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "crasher")
        source = Path(__file__).with_name("crasher.c")
        compiler = build / "tools/wrappers/rezzan-gcc"
        subprocess.run([compiler, "-g", "-O1", source, "-o", program], check=True)
        print("crashes  seconds  CPU ms each  against first  peak MiB")
        first = 0.0
        for count in options.counts:
            seconds, cpu, peak = measure(triage, program, count)
            each = cpu / count
            first = first or each
            print(
                f"{count:7}  {seconds:7.1f}  {each * 1000:11.2f}"
                f"  {each / first:13.2f}  {peak / 1024:8.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
