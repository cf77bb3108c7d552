# Twins under a fork server, in each kind of target.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import random
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, f"{os.environ['srcdir']}/../rezzan.rewind/support")
from fuzzer import Server, build, descendants

ABORTED = -signal.SIGABRT
FUZZER = {"AFL_NO_UI": "1", "AFL_NO_AFFINITY": "1", "AFL_SKIP_CPUFREQ": "1",
          "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES": "1", "AFL_BENCH_UNTIL_CRASH": "1"}


class Fuzzing(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        flags = ["-g", "-fsanitize=memory", "-pthread", "target.c"]
        cls.plain = build("plain", *flags)
        cls.loop = build("loop", *flags, "-DLOOP", "-Wno-error", "-w")
        cls.harness = build("harness", *flags, "-DHARNESS", "-fsanitize=fuzzer")

    def check_verdicts(self, program, options=""):
        # The first two take the same edges.
        verdicts = {"3abc": 0, "3a": ABORTED, "x": 0, "e": ABORTED, "t": 0, "1a": 0, "1": ABORTED}
        with Server(program, options) as server:
            for text, status in [*verdicts.items(), *verdicts.items()]:
                run = server.run(text)
                self.assertEqual((text, run.status, run.output), (text, status, "run\n"))
        errors = server.errors.read_text()
        self.assertEqual(errors.count("created by a heap allocation"), 6)
        self.assertEqual(errors.count("no verdict"), 1)

    def test_rewinding(self):
        self.check_verdicts(self.plain)

    def test_forking(self):
        self.check_verdicts(self.plain, "rewind=0")

    def test_the_wide_layout(self):
        self.check_verdicts(self.plain, "layout=wide")

    def test_a_loop_and_a_deferred_server(self):
        self.check_verdicts(self.loop)

    def test_a_harness(self):
        self.check_verdicts(self.harness)

    def test_runs_are_still_rewound(self):
        with Server(self.plain) as server:
            self.assertEqual(len({server.run(f"1{n}").pid for n in range(20)}), 1)
        self.assertEqual(server.errors.read_text(), "")

    def test_a_run_like_an_earlier_one_is_checked(self):
        with Server(self.plain) as server:
            self.assertEqual([server.run(text).status for text in ("1a", "2a")], [0, ABORTED])

    def test_the_checker_is_rewound_exactly(self):
        self.check_rewound_checker()

    def test_so_it_is_in_the_wide_layout(self):
        self.check_rewound_checker("layout=wide")

    def check_rewound_checker(self, options=""):
        chance = random.Random(2)
        with Server(self.plain, options) as server:
            twins = set()
            for _ in range(60):
                self.assertEqual(server.run(chance.choice(["m", "mm", "x", "3abc"])).status, 0)
                twins |= set(descendants(server.process.pid))
            self.assertEqual(server.run("3a").status, ABORTED)
        self.assertNotIn("no verdict", server.errors.read_text())
        self.assertLess(len(twins), 15)

    def test_signals_cause_no_report_and_no_crash(self):
        with Server(self.plain) as server:
            self.assertEqual([server.run(text).status for text in "hii"], [0, 0, 0])
        self.assertRegex(server.errors.read_text(), r"\AReZZan: no verdict .*signal.*\n\Z")

    def test_time_outs_at_any_moment(self):
        chance = random.Random(1)
        with Server(self.plain) as server:
            for _ in range(20):
                pid = server.start(chance.choice([b"s", b"3a", b"3abc"]))
                time.sleep(chance.random() ** 3 / 50)
                server.kill(pid)
                server.finish(pid)
                self.assertEqual(server.run("3abc").status, 0)
            self.assertEqual(server.run("3a").status, ABORTED)
        self.assertNotIn("no verdict", server.errors.read_text())

    def test_afl_fuzz_saves_a_crash_that_replays(self):
        Path("seeds").mkdir()
        Path("seeds/seed").write_text("3abc")
        for program in self.plain, self.harness:
            out = f"{program}-out"
            subprocess.run(["afl-fuzz", "-s1", "-V60", "-t2000", "-iseeds", "-o", out, program],
                           env={**os.environ, **FUZZER}, check=True, stdout=subprocess.DEVNULL)
            crash = min(Path(out, "default/crashes").glob("id*")).read_bytes()
            replay = subprocess.run(program, input=crash, capture_output=True, check=False)
            self.assertIn(b"use-of-uninitialized-value", replay.stderr)
