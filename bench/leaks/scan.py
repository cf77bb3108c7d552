#!/usr/bin/env python3
"""Measure a check for leaks: how it scales with the heap, and beside LeakSanitizer.

Builds graph.c with each, runs every shape at two sizes in interleaved rounds,
and prints medians and the medians of paired ratios.
"""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import itertools
import os
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from rezzan_bench import scripts

SOURCE = Path(__file__).with_name("graph.c")
SHAPES = ("table", "list", "shuffled tree", "shuffled list")
LARGER = 10


def run(program: Path, shape: str, blocks: int) -> float:
    """Return the milliseconds that PROGRAM takes to check BLOCKS in SHAPE."""
    environment = dict(os.environ, LSAN_OPTIONS="leak_check_at_exit=0:malloc_context_size=2")
    return float(subprocess.check_output([program, shape, str(blocks)], env=environment))


def print_row(label: str, cells: list[str]) -> None:
    """Print CELLS, one for each shape, as the row LABEL."""
    print(f"{label:32}", *(f"{cell:>20}" for cell in cells))


def main() -> None:
    """Build, run and print."""
    parser = scripts.parser_for(__doc__, SOURCE, rounds=5)
    parser.add_argument("--blocks", type=int, default=1_000_000, help="in the larger heap")
    args = parser.parse_args()

    compilers = {"LSan": args.plain, "ReZZan": args.rezzan}
    small, large = args.blocks // LARGER, args.blocks
    times: dict[tuple[str, int, str], list[float]] = defaultdict(list)
    with scripts.built(compilers, SOURCE, "-fsanitize=leak") as programs:
        runs = itertools.product(range(args.rounds), SHAPES, compilers, (small, large))
        for _, shape, name, blocks in runs:
            times[name, blocks, shape].append(run(programs[name], shape, blocks))

    print_row("CPU milliseconds", list(SHAPES))
    for name, blocks in itertools.product(compilers, (small, large)):
        medians = [statistics.median(times[name, blocks, shape]) for shape in SHAPES]
        print_row(f"{name}, {blocks:,} blocks", [f"{median:.1f}" for median in medians])
    for label, name, blocks in ("ReZZan, large over small", "ReZZan", small), ("ReZZan over LSan, large", "LSan", large):
        pairs = [(times["ReZZan", large, shape], times[name, blocks, shape]) for shape in SHAPES]
        print_row(label, [scripts.ratio_text(*pair) for pair in pairs])


if __name__ == "__main__":
    main()
