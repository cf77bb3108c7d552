#!/usr/bin/env python3
# Measure what rezzan-run costs, and how likely its sampler is to see a bug.
#
# A cost is a ratio of CPU times, children's and the kernel's included.  Each
# round runs a program in every way at once, on one processor, so that a machine
# whose speed wanders slows them all alike.  The figure is the median of the
# rounds' ratios.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]
SOURCE = f"{TOP}/tools/sampler/x86_64/machine.c"
INCLUDES = [f"-I{TOP}/{folder}" for folder in ("include", "libzzan", "tools/sampler")]

PYTHON = """
import collections, json, re
text = open("text").read()
for _ in range(3):
    json.loads(json.dumps(collections.Counter(re.findall("[a-z]+", text))))
"""
PERL = r"""
open my $f, '<', 'text'; my %h;
while (<$f>) { $h{$1} .= reverse $2 while /(\w+) (?=(\w+))/g }
print length join ',', map { $h{$_} } sort keys %h;
"""
SQL = """
create table t (a integer primary key, b text);
with recursive n (i) as (select 1 union all select i + 1 from n where i < 150000)
  insert into t select i, printf('%x', i * 2654435761 % 1000003) from n;
create index i on t (b);
select count(*) from t x join t y on x.b = y.b;
"""
PROGRAMS = [
    ["python3", "-c", PYTHON],
    ["perl", "-e", PERL],
    ["sqlite3", ":memory:", SQL],
    ["xz", "-T2", "-3", "--block-size=500k", "-c", "text"],
    ["gcc", "-O2", "-D_GNU_SOURCE", *INCLUDES, "-S", "-o-", SOURCE],
]
# Each column divides the time of one way by that of another.
COLUMNS = [("sample", "run"), ("run", "plain"), ("sample", "plain"), ("lean", "plain")]
DETECTION_MILLISECONDS = 200

# A name, the words that go before a command, and the runtime's options.
Way = tuple[str, list[str], str]


def cpu_seconds(program: list[str], ways: list[Way]) -> dict[str, float]:
    """Run PROGRAM in all WAYS at once, and return the CPU time of each."""
    processor = str(max(os.sched_getaffinity(0)))
    children = {
        name: subprocess.Popen(
            ["taskset", "-c", processor, *prefix, *program],
            env={"PATH": os.defpath, "REZZAN_OPTIONS": options},
            stdout=subprocess.DEVNULL,
        )
        for name, prefix, options in ways
    }
    times = {}
    for name, child in children.items():
        _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode != 0:
            sys.exit(f"{program[0]} failed when run as '{name}'")
        times[name] = usage.ru_utime + usage.ru_stime
    return times


def write_text(generator: random.Random) -> None:
    """Write the file of random words that the programs work on."""
    sizes = (generator.randint(1, 12) for _ in range(60000))
    words = ["".join(generator.choices("abcdefghij", k=size)) for size in sizes]
    with open("text", "w", encoding="ascii") as text:
        for _ in range(20000):
            print(*generator.choices(words, k=10), file=text)


def print_row(name: str, cells: list[str]) -> None:
    """Print CELLS as the row of the table of costs that is called NAME."""
    print(f"{name:10}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def measure_cost(run: str, rounds: int) -> None:
    """Print the costs of the command RUN, from ROUNDS rounds."""
    generator = random.Random(1)
    write_text(generator)
    ways: list[Way] = [
        ("plain", [], ""),
        ("run", [run], ""),
        ("sample", [run, "--sample"], ""),
        ("lean", [run, "--sample"], "malloc_context_size=0"),
    ]
    print("run: rezzan-run; sample: with --sample; lean: and malloc_context_size=0")
    print_row("", [f"{a}/{b}" for a, b in COLUMNS])
    rows = []
    for program in PROGRAMS:
        if not shutil.which(program[0], path=os.defpath):
            sys.exit(f"{program[0]} is not installed")
        times = []
        for _ in range(rounds):
            generator.shuffle(ways)
            times.append(cpu_seconds(program, ways))
        rows.append([statistics.median(t[a] / t[b] for t in times) for a, b in COLUMNS])
        print_row(program[0], [f"{ratio:.3f}" for ratio in rows[-1]])
    means = map(statistics.geometric_mean, zip(*rows, strict=True))
    print_row("geomean", [f"{mean:.3f}" for mean in means])


def measure_detection(run: str, runs: int) -> None:
    """Print in how many of RUNS runs the command RUN reports a rare overread."""
    subprocess.run(["gcc", "-O2", HERE / "rare.c", "-o", "rare"], check=True)
    print(f"\nbad reads     reported in {runs} runs of {DETECTION_MILLISECONDS} ms")
    for every in 1, 100, 1000, 3000, 10000, 100000:
        command = [run, "--sample", "./rare", str(every), str(DETECTION_MILLISECONDS)]
        variables = {"REZZAN_OPTIONS": "symbolize=0:abort_on_error=0"}
        found = 0
        for _ in range(runs):
            done = subprocess.run(
                command, env=variables, capture_output=True, check=False
            )
            if b"heap-buffer-overflow" in done.stderr:
                found += 1
            else:
                done.check_returncode()
        print(f"1 in {every:<8} {found / runs:4.0%}", flush=True)


def main() -> None:
    """Run both measurements."""
    parser = argparse.ArgumentParser(description="Measure rezzan-run.")
    parser.add_argument("build", type=Path, help="the top of the build tree")
    parser.add_argument("--rounds", type=int, default=7, help="for each cost")
    parser.add_argument("--runs", type=int, default=40, help="for each chance")
    options = parser.parse_args()
    run = str(options.build.resolve() / "tools/sampler/rezzan-run")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        measure_cost(run, options.rounds)
        measure_detection(run, options.runs)


if __name__ == "__main__":
    main()
