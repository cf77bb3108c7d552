# Find GCC's tests, and judge one of them beside a plain or an ASan build.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from directives import Directives

SECONDS = 300
REPORT = re.compile(r"ERROR: \w+Sanitizer:? (.*)")


@dataclass(frozen=True)
class Suite:
    """A directory of GCC's tests, and what its .exp file gives each."""

    directory: str
    pattern: str
    action: str
    options: str
    beside_asan: bool = False

    def tests(self, root: Path) -> list[Path]:
        """Return this suite's tests in the tree at ROOT."""
        paths = (root / self.directory).glob(self.pattern)
        return sorted(path for path in paths if not path.name.endswith("-lib.c"))


SUITES = [
    Suite("c-c++-common/asan", "*.c", "compile", "-g", beside_asan=True),
    Suite("g++.dg/asan", "*.C", "compile", "-g", beside_asan=True),
    Suite("gcc.c-torture/execute", "*.c", "run", ""),
    Suite("gcc.c-torture/execute/ieee", "*.c", "run", "-fno-inline"),
    Suite(
        "gcc.c-torture/execute/builtins",
        "*.c",
        "run",
        "-fno-tree-dse -fno-tree-loop-distribute-patterns -fno-tracer"
        " -fno-ipa-ra -fno-inline-functions",
    ),
    Suite("g++.dg/torture", "**/*.C", "compile", ""),
]

# The options for a kernel's shadow, which the wrappers refuse.
KERNEL_ONLY = re.compile(r"-fsanitize=kernel-address|-fasan-shadow-offset=.*")


@dataclass(frozen=True)
class Outcome:
    """What came of building or running a test."""

    failure: str = ""
    report: str = ""
    output: str = ""

    def __str__(self) -> str:
        return self.report or self.failure or "passes"


@dataclass(frozen=True)
class Verdict:
    """PASS, FAIL or UNSUPPORTED for a test or, with a SUFFIX, a part of it."""

    word: str
    detail: str = ""
    suffix: str = ""


def execute(command: list[str], directory: Path, environment: dict[str, str]) -> Outcome:
    """Run COMMAND in DIRECTORY, with ENVIRONMENT added to ours."""
    try:
        done = subprocess.run(
            command,
            cwd=directory,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Outcome(f"still running after {SECONDS} s")
    report = REPORT.search(done.stdout)
    return Outcome(
        f"exit status {done.returncode}" if done.returncode else "",
        report[1][:70] if report else "",
        done.stdout,
    )


@dataclass(frozen=True)
class Job:
    """One test at one level, with the compilers for its language."""

    suite: Suite
    path: Path
    level: str
    directives: Directives
    ours: str
    plain: str
    scratch: Path

    def build(self, with_us: bool) -> Outcome:
        """Compile the test, WITH_US or as the baseline."""
        sources = [self.path, *self.directives.sources]
        if self.path.parent.name == "builtins":
            sources += [self.path.with_stem(self.path.stem + "-lib")]
            sources += [self.path.parent / "lib/main.c"]
        options = [*self.suite.options.split(), self.level]
        options += "\0".join(self.directives.options).replace("--param\0", "--param=").split("\0")
        if with_us:
            if "use_after_return=1" in self.directives.environment.get("ASAN_OPTIONS", ""):
                options.append("-fplugin-arg-rezzan-layout=wide")
            command = [self.ours, "-fchecking"]
            options = [o for o in options if not KERNEL_ONLY.fullmatch(o)]
        else:
            command = [self.plain]
        options[:0] = ["-fsanitize=address"] * self.suite.beside_asan
        command += [*map(str, sources), *filter(None, options), "-w"]
        command += ["-lm"] if self.directives.action in ("run", "link") else ["-S"]
        outcome = execute([*command, "-o", self.program(with_us)], self.scratch, {})
        if not outcome.failure:
            return Outcome()
        errors = re.findall(r"(?:error:|undefined reference|multiple definition).*", outcome.output)
        return Outcome("does not build: " + (errors[0] if errors else outcome.failure))

    def program(self, with_us: bool) -> str:
        """Return the name of what build makes."""
        return str(self.scratch / ("ours" if with_us else "baseline"))

    def run(self, with_us: bool, *arguments: str) -> Outcome:
        """Run what build made."""
        environment = dict(self.directives.environment)
        wanted = environment.get("ASAN_OPTIONS", "").replace("sleep_before_dying=1", "")
        environment["ASAN_OPTIONS"] = "detect_leaks=0:symbolize=0:" + wanted
        return execute([self.program(with_us), *arguments], self.scratch, environment)

    def attempt(self, with_us: bool) -> Outcome:
        """Take the test as far as it asks."""
        built = self.build(with_us)
        if built.failure or self.directives.action != "run":
            return built
        return self.run(with_us)

    def verdicts(self) -> Iterator[Verdict]:
        """Judge the test.  A plain build is made only if ours fails."""
        ours = self.attempt(True)
        if not self.suite.beside_asan:
            clean = not (ours.failure or ours.report)
            yield compare(ours, Outcome() if clean else self.attempt(False), "plain")
            return
        theirs = self.attempt(False)
        yield compare(ours, theirs, "ASan")
        for name in re.findall(r"DEJAGNU_GTEST_TEST (\S+)", ours.output):
            yield from self.gtest_verdicts(name)

    def gtest_verdicts(self, name: str) -> Iterator[Verdict]:
        """Judge the part NAME of a test in GCC's imitation of Google Test.

        A run of the part lists its deadly statements, and NAME:N runs one.
        """
        ours, theirs = self.run(True, name), self.run(False, name)
        whole = compare(ours, theirs, "ASan")
        yield Verdict(whole.word, whole.detail, f":{name}")
        for number, statement in re.findall(
            r"^DEJAGNU_GTEST_EXPECT_DEATH(\d+) (.*?) DEJAGNU", theirs.output, re.MULTILINE
        ):
            part = f"{name}:{number}"
            ours = self.run(True, part)
            verdict = compare(ours, ours if ours.report else self.run(False, part), "ASan")
            yield Verdict(verdict.word, f"{verdict.detail}; {statement}", f":{part}")


def compare(ours: Outcome, theirs: Outcome, baseline: str) -> Verdict:
    """Judge OURS by THEIRS, the outcome with the BASELINE compiler."""
    detail = f"{baseline}: {theirs}; ours: {ours}"
    if theirs.report:
        return Verdict("PASS" if ours.report else "FAIL", detail)
    if not (ours.failure or ours.report):
        return Verdict("PASS")
    crashed = "internal compiler error" in ours.failure
    if theirs.failure and not crashed:
        return Verdict("UNSUPPORTED", f"fails without the plugin too; {detail}")
    return Verdict("FAIL", detail)
