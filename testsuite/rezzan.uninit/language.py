"""Each case in language/ gets its verdict, and a report names the right lines."""

import os
import re
import subprocess
import unittest
from pathlib import Path

HERE = Path(os.environ["srcdir"]) / "language"
INCLUDE = Path(os.environ["top_srcdir"]) / "testsuite" / "include"
CASE = re.compile(r"^(BAD|GOOD|USE|SCALAR) \((\w+)", re.MULTILINE)
MARK = re.compile(r"/\* (use|origin)(?: of (\w+))? \*/")


def marked_lines(text: str) -> dict[str, dict[str, int]]:
    """Return for each case in TEXT the lines of its use and origin, if marked."""
    lines: dict[str, dict[str, int]] = {}
    name = ""
    for number, line in enumerate(text.splitlines(), 1):
        if case := CASE.match(line):
            name = case[2]
        if mark := MARK.search(line):
            lines.setdefault(mark[2] or name, {})[mark[1]] = number
    return lines


def run(cases: list[str], symbolize: bool = False) -> subprocess.CompletedProcess[str]:
    options = "" if symbolize else "symbolize=0:malloc_context_size=0"
    return subprocess.run(["./t", *cases], check=False, capture_output=True, text=True,
                          errors="replace", env={"REZZAN_OPTIONS": options}, timeout=60)


class Language(unittest.TestCase):
    def check(self, file: str, options: str) -> None:
        compiler = "rezzan-g++" if file.endswith(".cc") else "rezzan-gcc"
        subprocess.run([compiler, "-fsanitize=memory", "-g1", "-fchecking", "-w", f"-I{INCLUDE}",
                        f"-fsanitize-ignorelist={HERE / 'exempt.txt'}", *options.split(),
                        str(HERE / file), "-o", "t"], check=True)
        text = (HERE / file).read_text()
        lines = marked_lines(text)
        for kind, name in CASE.findall(text):
            with self.subTest(f"{kind} {name}"):
                if kind == "GOOD":
                    result = run([f"good_{name}"])
                    self.assertEqual((result.stdout, result.stderr), (f"good_{name} passed\n", ""))
                    continue
                report = run([f"bad_{name}"], name in lines).stderr
                self.assertRegex(report, r"(?s)BEFORE.*Sanitizer: use-of-uninitialized-value")
                use, _, origin = report.partition("was created by")
                for what, number in lines.get(name, {}).items():
                    self.assertRegex(use if what == "use" else origin, rf"{file}:{number}\b")

    def test_sources_unoptimized(self) -> None:
        self.check("sources.c", "-O0 -fopenmp -ftrivial-auto-var-init=zero")

    def test_sources_optimized(self) -> None:
        self.check("sources.c", "-O2 -fopenmp")

    def test_sources_linked_wide(self) -> None:
        self.check("sources.c", "-O3 -fopenmp -flto -fplugin-arg-rezzan-layout=wide")

    def test_uses_unoptimized(self) -> None:
        self.check("uses.c", "-O0 -mrdrnd -fplugin-arg-rezzan-bounds=1")

    def test_uses_optimized(self) -> None:
        self.check("uses.c",
                   "-O3 -mrdrnd -D_FORTIFY_SOURCE=2 -fplugin-arg-rezzan-bounds=1")

    def test_outcomes_unoptimized(self) -> None:
        self.check("outcomes.c", "-O0")

    def test_outcomes_optimized(self) -> None:
        self.check("outcomes.c", "-O2 -flto")

    def test_classes_unoptimized(self) -> None:
        self.check("classes.cc", "-O0 -std=c++20")

    def test_classes_optimized(self) -> None:
        self.check("classes.cc", "-O2 -std=c++20")

    def test_exempt_unoptimized(self) -> None:
        self.check("exempt.c", "-O0")

    def test_exempt_optimized(self) -> None:
        self.check("exempt.c", "-O2 -flto")
