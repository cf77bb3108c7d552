#!/usr/bin/env python3
"""Measure pushing to an annotated std::vector, beside ASan.

Builds push.cc plain, with ASan and with ReZZan, runs each workload in
interleaved rounds, and prints the CPU time of a push and the paired ratios.
"""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from rezzan_bench.stats import interleave, paired_ratio, summarize

SOURCE = Path(__file__).with_name("push.cc")
WORKLOADS = (
    "refill-char", "refill-int", "refill-long", "grow-char",
    "grow-int", "short-int", "stack-char", "stack-int",
)


def nanoseconds(program: Path, workload: str, pushes: int) -> float:
    """Return the CPU time of one of PUSHES in PROGRAM's WORKLOAD, with no stack traces."""
    environment = dict(os.environ, ASAN_OPTIONS="malloc_context_size=0:detect_leaks=0")
    pid = os.posix_spawn(program, [str(program), workload, str(pushes)], environment)
    _, status, usage = os.wait4(pid, 0)
    if status:
        sys.exit(f"the {program.name} build failed on {workload}, with wait status {status}")
    return (usage.ru_utime + usage.ru_stime) * 1e9 / pushes


def main() -> None:
    """Build, run and print."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cxx", default="g++", help="the plain compiler")
    parser.add_argument("--rezzan-cxx", default="rezzan-g++", help="the sanitizing compiler")
    parser.add_argument("--pushes", type=int, default=20_000_000, help="in each run")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()

    compilers = {
        "plain": shlex.split(args.cxx),
        "ASan": [*shlex.split(args.cxx), "-fsanitize=address"],
        "ReZZan": shlex.split(args.rezzan_cxx),
    }
    with tempfile.TemporaryDirectory() as scratch:
        for name, compiler in compilers.items():
            subprocess.run(
                [*compiler, "-O2", "-D_GLIBCXX_SANITIZE_VECTOR", SOURCE, "-o", Path(scratch, name)],
                check=True,
            )
        times = interleave(
            {(workload, name): args.rounds for workload in WORKLOADS for name in compilers},
            lambda key, _: nanoseconds(Path(scratch, key[1]), key[0], args.pushes),
        )

    print(f"{'ns a push':12}", *(f"{name:>8}" for name in compilers), f"{'ReZZan over ASan':>18}")
    for workload in WORKLOADS:
        ratio = paired_ratio(times[workload, "ReZZan"], times[workload, "ASan"])
        print(
            f"{workload:12}",
            *(f"{summarize(times[workload, name]).median:8.1f}" for name in compilers),
            f"{ratio.median:13.2f}±{ratio.spread:.2f}",
        )


if __name__ == "__main__":
    main()
