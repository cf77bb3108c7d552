#!/usr/bin/env python3
"""Measure the heap under threads: how it scales with work, and beside ASan.

Builds threads.c plain, with ASan and with ReZZan, runs each at two lengths
in interleaved rounds, and prints medians and the medians of paired ratios.
"""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import statistics
import sys
import time
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from rezzan_bench import scripts

SOURCE = Path(__file__).with_name("threads.c")
LONGER = 10


class Cost(NamedTuple):
    """What one run took."""

    seconds: float
    cpu_seconds: float
    mebibytes: float


def run(program: Path, operations: int) -> Cost:
    """Run PROGRAM for OPERATIONS in each thread, with no stack traces."""
    start = time.perf_counter()
    usage = scripts.usage_of(program, str(operations))
    seconds = time.perf_counter() - start
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def print_costs(label: str, costs: list[Cost]) -> None:
    """Print the medians of COSTS, as the row LABEL."""
    print(f"{label:26}", *(f"{statistics.median(c):17.2f}" for c in zip(*costs)))


def print_ratios(label: str, above: list[Cost], below: list[Cost]) -> None:
    """Print the median and range of each round's ABOVE over its BELOW."""
    cells = map(scripts.ratio_text, zip(*above), zip(*below))
    print(f"{label:26}", *(f"{cell:>17}" for cell in cells))


def main() -> None:
    """Build, run and print."""
    parser = scripts.parser_for(__doc__, SOURCE, rounds=5)
    parser.add_argument("--operations", type=int, default=1_000_000, help="a thread's, in the short run")
    args = parser.parse_args()

    compilers = scripts.three_compilers(args)
    costs: dict[tuple[str, int], list[Cost]] = {
        (name, factor): [] for name in compilers for factor in (1, LONGER)
    }
    with scripts.built(compilers, SOURCE, "-pthread") as programs:
        for _ in range(args.rounds):
            for (name, factor), rounds in costs.items():
                rounds.append(run(programs[name], factor * args.operations))

    print(f"{'':26}", *(f"{title:>17}" for title in ("seconds", "CPU seconds", "peak MiB")))
    for (name, factor), rounds in costs.items():
        print_costs(f"{name}, {factor * args.operations:,}", rounds)
    print_ratios("ReZZan, long over short", costs["ReZZan", LONGER], costs["ReZZan", 1])
    print_ratios("ReZZan over ASan, short", costs["ReZZan", 1], costs["ASan", 1])
    print_ratios("ReZZan over ASan, long", costs["ReZZan", LONGER], costs["ASan", LONGER])


if __name__ == "__main__":
    main()
