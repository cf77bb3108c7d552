"""Check that binutils behaves the same with ReZZan as without."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import difflib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import binutils
from .builds import PLAIN, Build
from .process import Failure, attempt, note, run
from .workshop import Workshop

# GCC knows where these are: objects, archives and libraries, of C and C++.
SYSTEM_FILES = ("crt1.o", "libgcc.a", "libsupc++.a", "libm.so.6", "libstdc++.so")
FILE_COMMANDS = (("nm",), ("nm", "-D", "-C"), ("objdump", "-d"), ("size", "-A"))
CONFIGURED_FOLDERS = ("libiberty", "bfd", "opcodes", "binutils")
LINES_SHOWN = 20

# What was compared, and the lines that the plain build and another gave.
Comparison = tuple[str, list[str], list[str]]


def _outcome(
    shop: Workshop, build: Build, name: str, *arguments: str, stdin: bytes = b""
) -> list[str]:
    """Return all that BUILD's program NAME prints, and its status."""
    program = binutils.program(shop, build, name)
    # Its messages name it as it was called.
    done = attempt([f"./{program.name}", *arguments], cwd=program.parent, stdin=stdin)
    return [
        *(done.stdout + done.stderr).decode(errors="backslashreplace").splitlines(),
        f"status {done.returncode}",
    ]


def _outputs(shop: Workshop, builds: Sequence[Build]) -> Iterator[Comparison]:
    """Compare the four programs of BUILDS on the system's files."""

    def compare(title: str, *command: str, stdin: bytes = b"") -> Iterator[Comparison]:
        plain = _outcome(shop, PLAIN, *command, stdin=stdin)
        for build in builds:
            yield f"{build.title}: {title}", plain, _outcome(shop, build, *command, stdin=stdin)

    for name in SYSTEM_FILES:
        file = run([*shop.plain_compiler, f"-print-file-name={name}"]).strip()
        if not Path(file).is_file():
            raise Failure(f"GCC cannot find {name}")
        for command in FILE_COMMANDS:
            yield from compare(f"{' '.join(command)} {name}", *command, file)
        symbols = "\n".join(
            _outcome(shop, PLAIN, "nm", file) + _outcome(shop, PLAIN, "nm", "-D", file)
        ).encode()
        yield from compare(f"c++filt on the symbols of {name}", "c++filt", stdin=symbols)


def _headers(shop: Workshop, builds: Sequence[Build]) -> Iterator[Comparison]:
    """Compare what configure finds for BUILDS."""
    for build in builds:
        trees = [binutils.configured(shop, each) for each in (PLAIN, build)]
        for folder in CONFIGURED_FOLDERS:
            plain, ours = (
                (tree / folder / "config.h").read_text().splitlines() for tree in trees
            )
            yield f"{build.title}: {folder}/config.h", plain, ours


def _test_results(shop: Workshop, build: Build) -> list[str]:
    """Return the result of each of binutils' own tests for BUILD."""
    tree = binutils.built(shop, build)
    note(f"running the tests in {tree}")
    binutils.make(shop, build, tree, "all-binutils")
    summary = tree / "binutils/binutils.sum"
    summary.unlink(missing_ok=True)
    # The status is ignored, as a test may fail in the plain build too.
    command = [
        "make",
        "MAKEINFO=true",
        "check",
        f"CC_FOR_TARGET={' '.join(shop.plain_compiler)}",
    ]
    attempt(command, cwd=summary.parent, env=binutils.tree_environment(shop, build))
    text = summary.read_text(errors="backslashreplace") if summary.exists() else ""
    results = re.findall(r"^[A-Z]+: .*", text.replace(str(tree), ""), re.MULTILINE)
    if not any(result.startswith("PASS: ") for result in results):
        raise Failure(
            f"no test passed in {summary.parent}; is the package dejagnu installed?"
        )
    return results


def _tests(shop: Workshop, builds: Sequence[Build]) -> Iterator[Comparison]:
    """Compare the results of binutils' own tests for BUILDS."""
    plain = _test_results(shop, PLAIN)
    passes = sum(result.startswith("PASS: ") for result in plain)
    title = f"make check ({len(plain)} results, {passes} of them passes)"
    for build in builds:
        yield f"{build.title}: {title}", plain, _test_results(shop, build)


CHECKS = {"outputs": _outputs, "tests": _tests, "headers": _headers}


def check(shop: Workshop, builds: Sequence[Build], names: Sequence[str]) -> bool:
    """Print the results of the checks NAMES of BUILDS, and return whether all agree."""
    passed = failed = 0
    comparisons = (each for name in names for each in CHECKS[name](shop, builds))
    for title, plain, ours in comparisons:
        print(f"{'PASS' if plain == ours else 'FAIL'}: {title}", flush=True)
        if plain == ours:
            passed += 1
            continue
        failed += 1
        first = next(
            (n for n, (a, b) in enumerate(zip(plain, ours)) if a != b),
            min(len(plain), len(ours)),
        )
        shown = slice(first, first + LINES_SHOWN)
        print(
            f"  from line {first + 1}:",
            *difflib.ndiff(plain[shown], ours[shown]),
            sep="\n  ",
        )
    print(f"{passed} passed, {failed} failed")
    return not failed
