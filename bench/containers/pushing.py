#!/usr/bin/env python3
"""Measure pushing to an annotated std::vector, beside ASan.

Builds push.cc plain, with ASan and with ReZZan, runs each workload in
interleaved rounds, and prints the CPU time of a push and the paired ratios.
"""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from rezzan_bench import digits, scripts
from rezzan_bench.stats import interleave, one_by_one, paired_ratio, summarize

SOURCE = Path(__file__).with_name("push.cc")
WORKLOADS = (
    "refill-char", "refill-int", "refill-long", "grow-char",
    "grow-int", "short-int", "stack-char", "stack-int",
)


def nanoseconds(program: Path, workload: str, pushes: int) -> float:
    """Return the CPU time of one of PUSHES in PROGRAM's WORKLOAD, with no stack traces."""
    usage = scripts.usage_of(program, workload, str(pushes))
    return (usage.ru_utime + usage.ru_stime) * 1e9 / pushes


def main() -> None:
    """Build, run and print."""
    parser = scripts.parser_for(__doc__, SOURCE, rounds=7)
    parser.add_argument("--pushes", type=int, default=20_000_000, help="in each run")
    args = parser.parse_args()

    compilers = scripts.three_compilers(args)
    with scripts.built(compilers, SOURCE, "-D_GLIBCXX_SANITIZE_VECTOR") as programs:
        times = interleave(
            {(workload, name): math.inf for workload in WORKLOADS for name in compilers},
            args.rounds,
            one_by_one(lambda key, _: nanoseconds(programs[key[1]], key[0], args.pushes)),
        )

    print(f"{'ns a push':12}", *(f"{name:>8}" for name in compilers), f"{'ReZZan over ASan':>18}")
    for workload in WORKLOADS:
        ratio = paired_ratio(times[workload, "ReZZan"], times[workload, "ASan"])
        print(
            f"{workload:12}",
            *(f"{digits.bare(summarize(times[workload, name])):>8}" for name in compilers),
            f"{digits.with_margin(ratio):>18}",
        )


if __name__ == "__main__":
    main()
