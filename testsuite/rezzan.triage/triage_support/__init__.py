# What the tests of rezzan-triage and rezzan-audit share.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import functools
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = os.path.abspath(os.environ["top_builddir"])
TRIAGE = f"{BUILD}/tools/triage/rezzan-triage"
AUDIT = f"{BUILD}/tools/triage/rezzan-audit"
SOURCE = str(Path(__file__).resolve().parents[1] / "target.aux.c")
COMPILERS = {
    "rezzan": [f"{BUILD}/tools/wrappers/rezzan-gcc"],
    "afl": [f"{BUILD}/afl-glue/afl-rezzan-gcc"],
    "asan": [os.environ["PLAIN_CC"], "-fsanitize=address"],
    "plain": [os.environ["PLAIN_CC"]],
    "deep": ["env", "REZZAN_DEEP=1", f"{BUILD}/tools/wrappers/rezzan-gcc"],
    "afl-deep": ["env", "REZZAN_DEEP=1", f"{BUILD}/afl-glue/afl-rezzan-gcc"],
}
PROGRAMS = tempfile.TemporaryDirectory()


@functools.cache
def build(kind="rezzan", *flags, source=SOURCE):
    """Return the target in SOURCE, as the compiler KIND builds it with FLAGS."""
    program = f"{tempfile.mkdtemp(dir=PROGRAMS.name)}/{kind}"
    command = [*COMPILERS[kind], "-g", "-O0", source, *flags, "-o", program]
    subprocess.run(command, env=os.environ | {"AFL_QUIET": "1"}, check=True)
    return program


def line_of(text, source=SOURCE):
    """Return the number of the first line in SOURCE that holds TEXT."""
    return Path(source).read_text().partition(text)[0].count("\n") + 1


def snapshot(folder):
    """Return what shows any change in FOLDER."""
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in [folder, *folder.rglob("*")]
    }


class Case(unittest.TestCase):
    """A test that runs in a folder of its own."""

    maxDiff = None
    command = TRIAGE

    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        stack.callback(os.chdir, os.getcwd())
        os.chdir(folder)

    def write(self, files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(os.fsencode(text))

    def triage(self, *arguments, status=0, **variables):
        result = subprocess.run(
            [self.command, *arguments],
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def json(self, *arguments, **variables):
        return json.loads(self.triage("--json", *arguments, **variables).stdout)

    def counts(self, *arguments):
        return [bug["count"] for bug in self.json(*arguments)["bugs"]]

    def shell(self, command, **variables):
        """Return what the shell COMMAND writes to standard error."""
        return subprocess.run(
            command,
            shell=True,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            check=False,
        ).stderr
