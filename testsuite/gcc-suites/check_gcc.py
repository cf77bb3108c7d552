# Run GCC's own tests with the plugin, for `make check-gcc'.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path

from directives import read_directives
from suites import SUITES, Job, Suite, Verdict

EXPECTED = Path(__file__).with_name("expected.txt")


def parse_arguments() -> argparse.Namespace:
    """Return the command line's settings."""
    parser = argparse.ArgumentParser(description="Run GCC's own tests with the plugin.")
    parser.add_argument("--major", required=True, help="GCC's major version")
    parser.add_argument("--cc", required=True, help="the plain C compiler")
    parser.add_argument("--cxx", required=True, help="the plain C++ compiler")
    parser.add_argument("--wrappers", required=True, type=Path, help="where rezzan-gcc is")
    parser.add_argument("--tests", type=Path, help="an unpacked gcc/testsuite directory")
    parser.add_argument("--levels", default="-O0 -O2 -O3", help="default: %(default)s")
    parser.add_argument("--jobs", type=int, default=1, help="tests to run at once")
    parser.add_argument("--sample", type=int, help="run only this many, drawn at random")
    parser.add_argument("--seed", type=int, default=1, help="for --sample; default: %(default)s")
    parser.add_argument("--sum", default="check-gcc.sum", help="the file for every result")
    parser.add_argument("globs", nargs="*", help="run only tests with a match in their names")
    return parser.parse_args()


def unpack(major: str) -> Path:
    """Return the tests of Debian's GCC MAJOR, unpacked here on first use."""
    root = Path(f"gcc-{major}-tests").resolve()
    if root.exists():
        return root
    tarballs = sorted(Path(f"/usr/src/gcc-{major}").glob("gcc-*.tar.xz"))
    if not tarballs:
        sys.exit(f"cannot find GCC's tests; install the Debian package gcc-{major}-source")
    print(f"Unpacking the tests in {tarballs[-1]}", flush=True)
    # Some tests include files from the other directories.
    members = [f"*/gcc/testsuite/{d}" for d in ("c-c++-common", "g++.dg", "gcc.*")]
    with tempfile.TemporaryDirectory(dir=".") as partial:
        command = ["tar", "-xf", str(tarballs[-1]), "-C", partial, "--strip-components=2"]
        subprocess.run([*command, "--wildcards", *members], check=True)
        Path(partial, "testsuite").rename(root)
    return root


def read_expected() -> dict[str, str]:
    """Return the reason for each glob of tests that are expected to fail."""
    reasons: dict[str, str] = {}
    for paragraph in EXPECTED.read_text(encoding="utf-8").split("\n\n"):
        lines = [line for line in paragraph.splitlines() if not line.startswith("#")]
        reason = " ".join(line for line in lines if not line.startswith(" "))
        reasons |= {line.strip(): reason for line in lines if line.startswith(" ")}
    return reasons


def judge(args: argparse.Namespace, suite: Suite, path: Path, level: str) -> list[Verdict]:
    """Return the verdicts on the test at PATH at LEVEL, if it is for that."""
    directives = read_directives(path, level, suite.action)
    if not directives.applies:
        return []
    driver, plain = ("gcc", args.cc) if path.suffix == ".c" else ("g++", args.cxx)
    ours = str(args.wrappers.resolve() / f"rezzan-{driver}")
    with tempfile.TemporaryDirectory() as scratch:
        return list(Job(suite, path, level, directives, ours, plain, Path(scratch)).verdicts())


def main() -> int:
    """Run the chosen tests, print what fails, and log all."""
    args = parse_arguments()
    root = args.tests.resolve() if args.tests else unpack(args.major)
    expected = read_expected()
    jobs = [
        (suite, path, level)
        for level in args.levels.split()
        for suite in SUITES
        for path in suite.tests(root)
        if any(fnmatchcase(str(path.relative_to(root)), f"*{g}*") for g in args.globs or [""])
    ]
    if args.sample is not None:
        jobs = random.Random(args.seed).sample(jobs, min(args.sample, len(jobs)))
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(args.jobs) as pool, open(args.sum, "w", encoding="utf-8") as log:
        results = pool.map(lambda job: judge(args, *job), jobs)
        for (_, path, level), verdicts in zip(jobs, results, strict=True):
            for verdict in verdicts:
                name = f"{path.relative_to(root)}{verdict.suffix}"
                word, detail = verdict.word, verdict.detail
                reasons = (why for glob, why in expected.items() if fnmatchcase(name, glob))
                if word == "FAIL" and (reason := next(reasons, "")) and "internal" not in detail:
                    word, detail = "XFAIL", f"{detail}; {reason}"
                counts[word] += 1
                line = f"{word}: {name} {level} {detail}".rstrip()
                print(line, file=log, flush=True)
                if word == "FAIL":
                    print(line, flush=True)
        print("=== GCC's tests Summary ===", file=log)
    print(f"{counts['XFAIL']} failed for a reason in {EXPECTED.name}")
    print(f"{counts['UNSUPPORTED']} failed without the plugin too")
    print(f"{counts['PASS']} passed, {counts['FAIL']} failed")
    return 1 if counts["FAIL"] or not counts else 0


if __name__ == "__main__":
    sys.exit(main())
