# Run random changes of state with rewinding and with a fork, and compare.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import random
import re
import signal
import subprocess
import unittest
from pathlib import Path

from support.fuzzer import Server, build

SEED = int(os.environ.get("TEST_SEED", "1"))
COUNT = int(os.environ.get("TEST_COUNT", "300"))

# The changes that support/changes.c can make.
UNDONE = """data inherited kernel block free allocate churn map remap unmap discard
open_up seal brk stack open close close_all dup dup_far cloexec pipe chdir umask
handle ignore block_one unblock block_all altstack libc round atexit ask
coroutine pin old_flag""".split()  # noqa: SIM905
EXITS = ["exit", "_exit", "exit_thread"]
LASTING = """replace many dup_ours raise broken_pipe fault thread fork system exec
dlopen timer limit name proc lock mutex bad_action unknown abort
overflow""".split()  # noqa: SIM905


def script(rng, lasting):
    """Return some changes, of which one in about 1 / LASTING cannot be undone."""
    names = [
        rng.choice(LASTING if rng.random() < lasting else UNDONE)
        for _ in range(rng.randrange(8))
    ]
    if rng.random() < 0.2:
        names.append(rng.choice(EXITS))
    return " ".join(f"{name} {rng.randrange(64)}" for name in names)


def block_and_ignore():
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGSYS, signal.SIGUSR1])
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def comparable(run):
    """Return RUN less what differs from one session to the next."""
    return re.sub(r"(places \S+ \S+).*", r"\1", f"{run.output}status {run.status}\n")


class BothWays(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.program = build("changes", "changes.c", "state.c", "-lm")

    def compare(self, scripts, options="", program=None, prepare=None):
        """Check that SCRIPTS do the same both ways, and return the rewinding runs."""
        runs = {}
        for rewind in 0, 1:
            with Server(program or self.program, f"{options}:rewind={rewind}", prepare) as server:
                runs[rewind] = [server.run(text) for text in scripts]
        for i, (forked, rewound) in enumerate(zip(runs[0], runs[1])):
            self.assertNotIn("no such change", forked.output)
            self.assertEqual(comparable(forked), comparable(rewound), scripts[max(i - 1, 0) : i + 1])
        self.assertEqual(len({run.pid for run in runs[0]}), len(scripts))
        self.assertEqual(len({run.output.partition("input")[0] for run in runs[1]}), 1)
        return runs[1]

    def compare_random(self, count, **settings):
        rng = random.Random(SEED)
        runs = self.compare([script(rng, 0.04) for _ in range(count)], **settings)
        self.assertLess(len({run.pid for run in runs}), count / 3)

    def test_random_changes(self):
        self.compare_random(COUNT)

    def test_with_no_handlers_of_ours(self):
        self.compare_random(COUNT // 2, options="handle_segv=0")

    def test_with_signals_blocked_from_the_start(self):
        self.compare_random(COUNT // 2, prepare=block_and_ignore)

    def test_in_the_wide_layout(self):
        self.compare_random(COUNT // 3, options="layout=wide")

    def test_what_can_be_undone_keeps_the_child(self):
        scripts = [text for name in UNDONE + EXITS for text in (f"{name} 7", "")]
        runs = self.compare(scripts)
        self.assertEqual({text for text, run in zip(scripts, runs) if run.pid != runs[0].pid}, set())

    def test_what_cannot_ends_it(self):
        scripts = [text for name in LASTING for text in (f"{name} 6", "", "", "")]
        runs = self.compare(scripts)
        for i in range(0, len(scripts), 4):
            self.assertNotEqual(runs[i].pid, runs[i + 1].pid, scripts[i])
            self.assertEqual(runs[i + 1].pid, runs[i + 3].pid, scripts[i])

    def test_a_pending_signal_is_dropped(self):
        runs = self.compare(["block_one 2 broken_pipe 0", ""])
        self.assertEqual([run.status for run in runs], [0, 0])

    def test_each_run_starts_with_no_time_used(self):
        runs = self.compare(["spin 60"] * 4)
        self.assertEqual(len({run.pid for run in runs}), 1)

    def test_a_limit_on_time_leaves_out_earlier_runs(self):
        with Server(self.program) as server:
            server.run("spin 1400")
            self.assertEqual(server.run("time_limit 1 spin 50").status, 0)

    def test_a_stray_descriptor_is_not_a_fuzzer(self):
        command = ["bash", "-c", 'exec "$0" 9>&1 199</dev/null', self.program]
        run = subprocess.run(command, input="fork 0 exit 2", capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, 8)

    def test_the_maps_are_equal(self):
        rng = random.Random(SEED)
        Path("inputs").mkdir()
        for i in range(COUNT // 3):
            Path("inputs", f"{i:04}").write_text(script(rng, 0.04) + " ")
        maps = []
        for rewind in 0, 1:
            folder = Path(f"maps-{rewind}")
            command = ["afl-showmap", "-q", "-r", "-t", "20000", "-i", "inputs", "-o", folder]
            env = {**os.environ, "REZZAN_OPTIONS": f"rewind={rewind}"}
            subprocess.run([*command, "--", self.program], env=env, capture_output=True, check=False)
            maps.append({file.name: file.read_text() for file in folder.iterdir()})
        self.assertGreater(len(set(maps[0].values())), COUNT // 6)
        self.assertEqual(maps[0], maps[1])
