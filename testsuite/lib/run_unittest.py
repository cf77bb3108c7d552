# Run the unittest cases in one file, and print a DejaGnu result for each.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import importlib
import sys
import textwrap
import unittest
from pathlib import Path


class Result(unittest.TestResult):
    """Remembers which tests passed, as the base class does for the others."""

    def __init__(self) -> None:
        super().__init__()
        self.passes: list[unittest.TestCase] = []

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.passes.append(test)


def main() -> int:
    """Run the file named on the command line; fail if it holds no test."""
    path = Path(sys.argv[1])
    sys.path.insert(0, str(path.parent))
    module = importlib.import_module(path.stem)
    result = Result()
    unittest.defaultTestLoader.loadTestsFromModule(module).run(result)

    def report(verdict: str, test: unittest.TestCase, note: str = "") -> None:
        print(f"\n{verdict}: {test.id().removeprefix(path.stem + '.')}{note}")

    for test in result.passes:
        report("PASS", test)
    for test, reason in result.skipped:
        report("UNSUPPORTED", test, f" ({reason})")
    for test, trace in result.failures + result.errors:
        report("FAIL", test)
        print(textwrap.indent(trace, "  "), end="")
    return 0 if result.testsRun or result.skipped else 1


if __name__ == "__main__":
    sys.exit(main())
