# The wide layout keeps pages from run to run, and no run may see that.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import re
import subprocess
import unittest
from pathlib import Path
from unittest import mock

from support.fuzzer import Server, build

SEED = int(os.environ.get("TEST_SEED", "1"))
OPTIONS = "layout=wide:abort_on_error=1"


def headline(errors):
    """Return the error, the address and the object of the last report in ERRORS."""
    return re.findall(r"Sanitizer: (\S+ on \D*0x\w+)|(0x\w+ is located .*)", errors)[-2:]


class Usual(unittest.TestCase):
    condition = "usual"
    keeps_pages = True

    @classmethod
    def setUpClass(cls):
        cls.program = "./blocks"
        if not Path(cls.program).exists():
            build("blocks", "blocks.c", "-I", Path(os.environ["srcdir"], "../include"))

    def setUp(self):
        patch = mock.patch.dict(os.environ, CONDITION=self.condition)
        patch.start()
        self.addCleanup(patch.stop)

    def by_hand(self, script):
        command = ["sh", "-c", 'exec "$0" 9>&1 >/dev/null', self.program]
        env = {**os.environ, "REZZAN_OPTIONS": f"symbolize=0:{OPTIONS}"}
        return subprocess.run(command, input=script, env=env, capture_output=True, text=True, check=False)

    def compare(self, *scripts):
        """Check that SCRIPTS do as they do by hand, and return the number of children."""
        with Server(self.program, OPTIONS) as server:
            runs = [server.run(script) for script in scripts]
        for script, run in zip(scripts, runs):
            self.assertEqual((run.status, run.output), (0, self.by_hand(script).stdout), script)
        return len({run.pid for run in runs})

    def test_each_run_gets_the_blocks_of_a_run_by_hand(self):
        lengths = [20, 300, 3, 100, 0, 200]
        self.assertEqual(self.compare(*(f"churn 50 {40 + n} walk {SEED + n} {n}" for n in lengths)), 1)

    def test_a_run_that_outgrows_the_kept_pages(self):
        self.compare("walk 1 30", "churn 50 4050 churn 40000 30 walk 2 200", "walk 3 30")

    def test_a_run_that_comes_round_to_them_again(self):
        if self.keeps_pages:
            self.compare("come_round 0 0 churn 50 200")

    def test_what_the_program_does_to_its_blocks_is_undone(self):
        steps = ["protect 4096 0", "protect 8192 1", "discard 8192 0"]
        steps += ["lock 100 0"] * 2 * self.keeps_pages
        self.assertEqual(self.compare(*(f"{step} churn 12000 3 churn 5000 3" for step in steps)), 1)

    def test_a_run_that_stops_rewinding(self):
        for step in "fork 5 100", "hint 100 8", "hint 20000 1":
            self.compare("walk 1 300", f"walk 2 20 {step} walk 3 300", "walk 4 30")

    def test_errors_are_those_of_a_run_by_hand(self):
        errors = {
            "unchecked_after_free 100 0": "heap-use-after-free",
            "unchecked_after_free 100 200": "heap-use-after-free",
            "unchecked_after_free 5000 70": "heap-use-after-free",
            "unchecked_after_free 40000 1": "heap-use-after-free",
            "unchecked_inherited 1 0": "heap-use-after-free",
            "unchecked_inherited 20 0": "heap-use-after-free",
            "unchecked_beside 100 -80": "heap-buffer-overflow",
            "unchecked_beside 100 65000": "heap-buffer-overflow",
            "unchecked_beside 9000 13000": "heap-buffer-overflow",
            "beside 100 4056": "heap-buffer-overflow",
            "beside 100 69632": "heap-buffer-overflow|SEGV",
            "beside 100 3000000": "SEGV",
        }
        with Server(self.program, OPTIONS) as server:
            for script, error in errors.items():
                with self.subTest(script):
                    self.assertEqual(server.run("churn 10000 3 walk 1 200").status, 0)
                    start = len(server.errors.read_text())
                    self.assertNotEqual(server.run(script).status, 0)
                    report = headline(server.errors.read_text()[start:])
                    self.assertRegex(report[0][0], error)
                    self.assertEqual(report, headline(self.by_hand(script).stderr))

    def test_kept_pages_save_the_faults_and_memory_does_not_grow(self):
        script = "churn 50 500 churn 5000 50 churn 20000 20 usage 0 0"
        with Server(self.program, OPTIONS) as server:
            usage = [[*map(int, server.run(script).output.split())] for _ in range(30)]
        self.assertGreater(usage[0][0], 500)
        self.assertEqual(min(faults for faults, _, _ in usage) < 20, self.keeps_pages)
        self.assertLess(usage[-1][1] - usage[2][1], 1 << 20)


class NoGuards(Usual):
    condition = "no-guards"

    def test_the_servers_freed_blocks_do_not_use_up_the_mappings(self):
        with mock.patch.dict(os.environ, HOARD="33000"):
            self.compare("renew 33000 100")


class LimitedLate(Usual):
    """The groups that the server has begun are rewound as any other memory is."""

    condition = "limited-late"
    keeps_pages = False
