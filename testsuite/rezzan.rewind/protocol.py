# Check what the fuzzer is told, and when a child ends or is not started.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import random
import re
import resource
import signal
import time
import unittest
from pathlib import Path
from unittest import mock

from support.fuzzer import PATIENCE, Server, build


def setUpModule():
    global CHANGES
    CHANGES = build("changes", "changes.c", "state.c", "-lm")


def processes(runs):
    return len({run.pid for run in runs})


def footprint(pid):
    """Return the resident pages, the mappings and the descriptors of PID."""
    folder = Path("/proc", str(pid))
    anonymous = re.search(r"RssAnon:\s*(\d+)", (folder / "status").read_text())[1]
    return int(anonymous) // 4, (folder / "maps").read_text(), len(os.listdir(folder / "fd"))


def await_end(pid):
    """Return whether PID ends."""
    for _ in range(PATIENCE * 100):
        try:
            if ") Z " in Path("/proc", str(pid), "stat").read_text():
                return True
        except OSError:
            return True
        time.sleep(0.01)
    return False


class WaysOut(unittest.TestCase):
    def test_each_has_its_status(self):
        ways = {"": 0, "exit 5": 20, "_exit 7": 7, "exit_thread 3": 3, "exec 0": 3}
        ways |= {"abort 0": -signal.SIGABRT, "overflow 5": -signal.SIGABRT}
        with Server(CHANGES) as server:
            self.assertEqual({text: server.run(text).status for text in ways}, ways)

    def test_handlers_run_once_for_exit_and_not_for__exit(self):
        with Server(CHANGES) as server:
            runs = [server.run(f"atexit 0 {way}") for way in ("", "exit 1", "_exit 1", "")]
        self.assertEqual([run.output.count("farewell") for run in runs], [1, 1, 0, 1])
        self.assertEqual(processes(runs), 1)

    def test_a_report_is_that_of_a_fork_child(self):
        reports = []
        for rewind in 0, 1:
            with Server(CHANGES, f"rewind={rewind}") as server:
                for text in "churn 9", "allocate 30", "churn 3 overflow 13":
                    server.run(text)
                reports.append(re.sub(r"==\d+==|0x[57][0-9a-f]{11}", "", server.errors.read_text()))
        self.assertIn("heap-buffer-overflow", reports[0])
        self.assertEqual(reports[0], reports[1])

    def test_a_time_out(self):
        for number in signal.SIGKILL, signal.SIGTERM:
            with Server(CHANGES) as server:
                clean = server.run("")
                pid = server.start(b"data 1 hang 0")
                self.assertFalse(server.ready(0.05))
                server.kill(pid, number)
                self.assertEqual(server.finish(pid).status, -number)
                self.assertEqual(server.run("")[1:], clean[1:])

    def test_a_kill_at_any_moment_leaves_the_answers_in_step(self):
        rng = random.Random(1)
        with Server(CHANGES) as server:
            for _ in range(300):
                pid = server.start(b"_exit 9")
                server.ready(rng.random() * 0.002)
                server.kill(pid)
                self.assertIn(server.finish(pid).status, (9, -signal.SIGKILL))
                runs = [server.run(f"_exit {n}") for n in range(3)]
                self.assertEqual([run.status for run in runs], [0, 1, 2])
                self.assertNotEqual(runs[0].pid, pid)

    def test_a_child_ends_with_its_server(self):
        for number in signal.SIGKILL, signal.SIGTERM:
            with Server(CHANGES) as server:
                server.run("")
                pid = server.start(b"hang 0")
                server.process.send_signal(number)
                self.assertTrue(await_end(pid))

    def test_a_server_that_is_told_to_end_reaps_its_child(self):
        for text in b"hang 0", b"name 0 hang 0":
            with Server(CHANGES) as server:
                pid = server.start(text)
                while b"hanging" not in Path("output").read_bytes():
                    time.sleep(0.01)
                server.process.terminate()
                server.process.wait(PATIENCE)
                left = Path("/proc", str(pid)).exists()
                if left:
                    server.kill(pid)
                self.assertFalse(left, text)

    def test_a_child_ends_if_its_server_dies_during_the_fork(self):
        with mock.patch.dict(os.environ, SLOW_FORK="1"), Server(CHANGES) as server:
            pid = server.start(b"")
            server.process.kill()
            self.assertTrue(await_end(pid))

    def test_both_end_with_the_fuzzer(self):
        with Server(CHANGES) as server:
            pid = server.run("").pid
        self.assertTrue(await_end(pid))


class Policy(unittest.TestCase):
    def test_the_tally_names_the_calls(self):
        with Server(CHANGES, "stats=1") as server:
            for text in "", "limit 0", "data 0", "limit 0", "dlopen 0", "abort 0", "_exit 0":
                server.run(text)
            self.assertEqual(
                server.tally(),
                "ReZZan rewinding: 3 of 7 runs rewound; 2 stopped by prlimit64;"
                " 1 stopped by dlopen (mmap of code); 1 stopped by a crash or time-out",
            )

    def test_children_that_keep_ending_give_way_to_forks_until_they_stop(self):
        with Server(CHANGES, "stats=1") as server:
            for _ in range(300):
                server.run("timer 0 _exit 0")
            tried = re.search(r"0 of 300 runs rewound; (\d+) stopped by alarm", server.tally())
            self.assertLess(int(tried[1]), 50)
            runs = [server.run("_exit 0") for _ in range(300)]
        self.assertEqual(processes(runs[-20:]), 1)

    def test_searches_that_cost_more_than_forks_give_way_to_them(self):
        with mock.patch.dict(os.environ, SPARSE="1"), Server(CHANGES, "stats=1") as server:
            runs = [server.run("map 0") for _ in range(100)]
            self.assertRegex(server.tally(), r"stopped by too much unused memory$")
        self.assertEqual((processes(runs[:5]), processes(runs[-5:])), (1, 5))

    def test_a_limit_on_time_means_forks(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_CPU, (100, 100))

        with Server(CHANGES, "stats=1", limit) as server:
            self.assertEqual(processes(server.run("") for _ in range(3)), 3)
            self.assertIn("3 stopped by the fork server's threads or limits", server.tally())

    def test_too_few_descriptors_mean_forks(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_NOFILE, (202, 202))

        outputs = []
        for rewind in 0, 1:
            with Server(CHANGES, f"stats=1:rewind={rewind}", limit) as server:
                runs = [server.run("data 1") for _ in range(3)]
            outputs += [re.sub("places.*", "", run.output) for run in runs]
        self.assertEqual(len(set(outputs)), 1)
        self.assertIn("3 stopped by the kernel's refusal", server.tally())

    def test_it_rewinds_under_a_limit_on_memory(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))

        with Server(CHANGES, prepare=limit) as server:
            runs = [server.run("churn 20") for _ in range(5)]
        self.assertEqual((processes(runs), runs[-1].status), (1, 0))

    def test_memory_and_descriptors_stay_flat(self):
        text = "churn 5 allocate 40 map 9 brk 0 open 0 pipe 0 dup 3 stack 60 _exit 0"
        with Server(CHANGES) as server:
            pid = [server.run(text) for _ in range(10)][-1].pid
            before = footprint(pid)
            self.assertEqual({server.run(text).pid for _ in range(500)}, {pid})
            self.assertEqual(footprint(pid), before)

    def test_a_huge_input_leaves_nothing_behind(self):
        with Server(CHANGES) as server:
            before = footprint([server.run("") for _ in range(3)][-1].pid)[0]
            server.run("huge 63 churn 63")
            after = footprint(server.run("").pid)[0]
        self.assertLess(after, before + 1000)
