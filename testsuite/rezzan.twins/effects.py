# What the world outside sees of a program that has twins.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import resource
import shutil
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, f"{os.environ['srcdir']}/../rezzan.rewind/support")
from fuzzer import descendants

SOURCE = Path(os.environ["srcdir"], "support", "effects.c")
USE = next(n for n, line in enumerate(SOURCE.read_text().splitlines(), 1) if "The use." in line)
NUMBERS = "".join(f"{n}\n" for n in range(40001))
REPORT = "ERROR: ReZZanSanitizer: use-of-uninitialized-value"


def build(name, *flags):
    subprocess.run(["rezzan-gcc", "-O1", "-g", "-fsanitize=memory", *flags, SOURCE, "-o", name], check=True)


def run(command, text, **more):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False, timeout=100, **more)


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()[0] != "Z"
    except OSError:
        return False


class Effects(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        build("effects")

    def setUp(self):
        Path("log").unlink(missing_ok=True)
        Path("go").touch()

    def test_each_happens_once_and_all_input_arrives(self):
        result = run("./effects", NUMBERS)
        self.assertEqual((result.returncode, result.stdout, result.stderr), (7, "800020000\n", ""))
        self.assertEqual(Path("log").read_text(), "entry\n")

    def test_an_inquest_repeats_none(self):
        result = run("./effects", NUMBERS + "none\n")
        self.assertRegex(result.stderr, rf"{REPORT}.*\n *#0 .*effects.c:{USE}\n")
        self.assertIn("declaration of 'value'", result.stderr)
        self.assertEqual((result.stdout, Path("log").read_text()), ("", "entry\n"))

    def test_one_processor_is_enough(self):
        one = {min(os.sched_getaffinity(0))}
        result = run("./effects", NUMBERS + "none\n", preexec_fn=lambda: os.sched_setaffinity(0, one))
        self.assertIn(REPORT, result.stderr)

    def start(self):
        """Return the process, which has closed its output, and its twins."""
        Path("go").unlink()
        process = subprocess.Popen("./effects", stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        self.addCleanup(process.kill)
        with process.stdout:
            self.assertEqual(process.stdout.read(), b"0\n")
        twins = descendants(process.pid)
        self.assertEqual(len(twins), 2)
        return process, twins

    def test_twins_hold_no_pipe_open_and_are_reaped(self):
        process, twins = self.start()
        Path("go").touch()
        self.assertEqual(process.wait(), 7)
        self.assertEqual([twin for twin in twins if Path(f"/proc/{twin}").exists()], [])

    def test_twins_die_with_a_killed_program(self):
        process, twins = self.start()
        process.kill()
        process.wait()
        deadline = time.monotonic() + 60
        while any(map(running, twins)):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def test_a_program_outlives_its_killed_twins(self):
        for index in 0, 1:
            process, twins = self.start()
            os.kill(twins[index], 9)
            Path("go").touch()
            self.assertEqual(process.wait(30), 7)

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    def test_gdb_stops_at_the_use(self):
        Path("input").write_text("1\nnone\n")
        commands = ["break parse", "run < input", "continue", "continue", "backtrace"]
        result = run(["gdb", "-nx", "-batch", *(f"-ex={c}" for c in commands), "./effects"], "")
        if "ptrace" in result.stderr:
            self.skipTest("gdb may not trace here")
        self.assertIn(REPORT, result.stderr)
        self.assertRegex(result.stdout, rf"SIGABRT(.|\n)* main \(\) at .*effects.c:{USE}\n")

    def test_a_static_program_says_that_it_has_none(self):
        build("static", "-static")
        result = run("./static", "1\n")
        self.assertEqual((result.returncode, result.stdout), (7, "1\n"))
        self.assertRegex(result.stderr, r"\AReZZan: no verdict .*linked statically\n\Z")

    def test_a_small_address_space_is_told_of(self):
        limit = (200 << 20,) * 2
        result = run("./effects", "1\n", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit))
        self.assertEqual((result.returncode, result.stdout), (7, "1\n"))
        self.assertRegex(result.stderr, r"\AReZZan: no verdict .*lack of memory")
