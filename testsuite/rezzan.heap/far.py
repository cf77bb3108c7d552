"""An access far from a block is caught at least as often as by ASan."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import subprocess
import unittest

SEED = int(os.environ.get("TEST_SEED", "1"))
COUNT = int(os.environ.get("TEST_COUNT", "150"))
OVERFLOW = "heap-buffer-overflow"
# Reports are quick without stacks, and a core dump is slow.
QUICK = "symbolize=0:malloc_context_size=0:abort_on_error=0:print_legend=0"


def setUpModule():
    flags = ["-O1", "-Wall", "-Wextra", "-Werror"]
    flags += [f"-I{os.environ['top_srcdir']}/testsuite/include"]
    flags += [f"{os.environ['srcdir']}/far.aux.c", "-o"]
    subprocess.run(["rezzan-gcc", *flags, "ours"], check=True)
    asan = [os.environ["PLAIN_CC"], "-fsanitize=address"]
    subprocess.run([*asan, *flags, "asan"], check=True)


def verdicts(program, calls, history=0, seed=SEED, count=COUNT, **variables):
    """Return what PROGRAM says of each of COUNT random programs."""
    result = subprocess.run(
        [f"./{program}", str(seed), str(count), str(calls), str(history)],
        env=os.environ | {"ASAN_OPTIONS": f"{QUICK}:detect_leaks=0"} | variables,
        check=True,
        capture_output=True,
        text=True,
    )
    names = result.stdout.split()
    assert len(names) == count
    return names


class FarAccess(unittest.TestCase):
    def compare(self, calls, history=0, count=COUNT, **variables):
        """Compare the totals, and return the seeds for which only ASan reports."""
        ours = verdicts("ours", calls, history, count=count, **variables)
        asan = verdicts("asan", calls, history, count=count)
        for name, found in ("ours", ours), ("ASan", asan):
            print(calls, history, name, {v: found.count(v) for v in sorted({*found})})
        self.assertLessEqual(ours.count("missed"), asan.count("missed"))
        self.assertGreaterEqual(ours.count(OVERFLOW), asan.count(OVERFLOW))
        self.assertLessEqual({*ours}, {OVERFLOW, "heap-use-after-free", "missed"})
        return [SEED + i for i in range(count) if ours[i] == "missed" != asan[i]]

    def test_few_blocks(self):
        self.assertEqual(self.compare(20), [])

    def test_hundreds_of_blocks(self):
        self.assertEqual(self.compare(300), [])

    def test_wide_layout(self):
        self.assertEqual(self.compare(300, REZZAN_OPTIONS="layout=wide"), [])

    # A long run places blocks otherwise than ASan, so only the totals compare,
    # and they take more programs to settle.
    def test_thousands_of_blocks(self):
        self.compare(5000, count=3 * COUNT)

    def test_late_in_a_long_run(self):
        self.compare(300, history=4, count=5 * COUNT)

    def test_replay_gets_the_fuzzers_verdict(self):
        fuzzed = verdicts("ours", 1000, __AFL_SHM_ID="1")
        replayed = [verdicts("ours", 1000, 0, SEED + i, 1)[0] for i in range(COUNT)]
        self.assertEqual(replayed, fuzzed)
