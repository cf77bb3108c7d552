# A persistent loop answers the fuzzer itself, just as AFL++'s server would for it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import random
import signal
import time
import unittest
from pathlib import Path

from support.fuzzer import Server, build

ORDERS = ["", "", "", "", "crash", "hang", "late", "stop", "thread", "close", "replace", "open"]
STOPPED = signal.SIGSTOP << 8 | 0x7F


def state(pid):
    """Return the letter for PID's state, once it is no longer running."""
    while (letter := Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()[0]) in "RD":
        time.sleep(0.001)
    return letter


def turn(server, order=""):
    """Return the process id, status and output for ORDER.  `hang' gets a time-out, and
    `late' one that comes just after its end."""
    pid = server.start(order.encode())
    if order == "hang":
        # After `stop' it only finishes that turn.
        while not os.pread(server.output, 1, 0) and not server.ready(0.001):
            pass
        server.kill(pid)
    status = server.receive()
    if order == "late":
        server.kill(pid)
    return pid, status, os.pread(server.output, 100, 0).decode()


def history(program, options, orders):
    """Return what the fuzzer sees for ORDERS, with the processes numbered."""
    with Server(program, options) as server:
        turns = [turn(server, order) for order in orders]
    numbers = {}
    return [(numbers.setdefault(pid, len(numbers)), *rest) for pid, *rest in turns]


class Loops(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.program = build("looper", "looper.c", "-Wno-unused")

    def test_the_process_reads_instead_of_stopping(self):
        for options, letter in ("", "S"), ("rewind=0", "T"):
            with Server(self.program, options) as server:
                self.assertEqual(state(turn(server)[0]), letter)

    def test_one_with_a_thread_is_stopped(self):
        with Server(self.program) as server:
            turn(server)
            for order in "thread", "":
                self.assertEqual(state(turn(server, order)[0]), "T")

    def test_random_orders_go_as_with_afl_alone(self):
        orders = random.Random(int(os.environ.get("TEST_SEED", "0"))).choices(ORDERS, k=400)
        self.assertEqual(history(self.program, "", orders),
                         history(self.program, "rewind=0", orders))

    def test_a_static_program(self):
        program = build("static", "looper.c", "-Wno-unused", "-static")
        orders = ["", "crash", "", "stop", ""]
        self.assertEqual(history(program, "", orders), history(program, "rewind=0", orders))

    def test_no_handler_runs_between_inputs(self):
        with Server(self.program) as server:
            output = turn(server, "alarm")[2]
            time.sleep(0.4)
            self.assertEqual(os.pread(server.output, 100, 0).decode(), output)
            self.assertIn(f"signal {signal.SIGALRM.value}\n", output + turn(server)[2])

    def test_a_stop_from_outside_between_inputs_is_no_answer(self):
        with Server(self.program) as server:
            pid = turn(server)[0]
            os.kill(pid, signal.SIGSTOP)
            self.assertFalse(server.ready(0.1))
            self.assertEqual(turn(server)[::2], (pid, "run 2\n"))

    def test_a_stop_at_any_moment_leaves_one_answer(self):
        with Server(self.program) as server:
            for step in range(200):
                turns = [turn(server, order) for order in ("", str(int(500 * 1.025**step)), "", "")]
                self.assertEqual({status for _, status, _ in turns}, {STOPPED})
                self.assertEqual({pid for pid, _, _ in turns}, {turns[0][0]})
                server.kill(turns[0][0])
