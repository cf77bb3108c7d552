# Audit a queue while it grows.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import json
import os
import queue
import signal
import subprocess
import threading
from pathlib import Path

from triage_support import AUDIT
from triage_support.audit import AuditCase, target

PATIENCE = 120


class Follow(AuditCase):
    def start(self, *arguments, stream="stdout"):
        """Start an audit, whose STREAM `await_line' is to read."""
        os.mkdir("tmp")
        self.child = subprocess.Popen(
            [AUDIT, *arguments],
            env=os.environ | {"TMPDIR": os.path.abspath("tmp")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(self.child.__exit__, None, None, None)
        self.addCleanup(self.child.terminate)
        self.lines, self.text = queue.Queue(), ""

        def pump():
            for line in getattr(self.child, stream):
                self.lines.put(line)
            self.lines.put("")

        threading.Thread(target=pump, daemon=True).start()

    def await_line(self, start):
        """Return the next line that has START, or with None read to the end."""
        while line := self.lines.get(timeout=PATIENCE):
            self.text += line
            if start and line.startswith(start):
                return line
        self.assertIsNone(start, self.text)
        return line

    def stop(self, status, number=signal.SIGINT):
        self.child.send_signal(number)
        self.await_line(None)
        self.assertEqual(self.child.wait(PATIENCE), status)

    def test_a_campaign_that_grows(self):
        self.write(
            {"out/a/queue/id:0": "fine", "out/a/plot_data": "A", "out/a/hangs/h": "A"}
        )
        self.start("--follow", "-j1", "out", "--", target(), "@@")
        with open("out/a/queue/id:1", "w") as unfinished:
            unfinished.write("A")
            unfinished.flush()
            self.write({"out/a/queue/id:2": "L."})
            self.assertIn("memory-leak", self.await_line("Bug 1: "))
            unfinished.seek(0)
            unfinished.write("L..")
        self.write(
            {
                "out/b/fuzzer_stats": "A",
                "out/b/queue/id:0": "L",
                "out/b/queue/id:1": "J...",
            }
        )
        self.assertIn("in jump", self.await_line("Bug 2: "))
        self.stop(1)
        self.assertEqual(self.text.count("ERROR: "), 2)
        self.assertRegex(
            self.text,
            r"\nSummary\n\n2\. heap-buffer-overflow (.*\n)+1\. memory-leak .*\n"
            r"  Count: +3 inputs\n  Smallest: +out/b/queue/id:0 (.*\n)+5 inputs, 2 bugs\n$",
        )
        self.assertEqual(os.listdir("tmp"), [])

    def test_an_input_that_the_fuzzer_trims(self):
        self.write({"in/a": "W........"})
        arguments = "--follow", "--json", "--minimize", "in", "--", target("afl")
        self.start(*arguments, stream="stderr")
        self.await_line("Bug 1: ")
        self.write({"in/a": "L"})
        self.await_line("Bug 2: ")
        self.stop(1, signal.SIGTERM)
        document = json.load(self.child.stdout)
        overflow, leak = document["bugs"]
        self.assertEqual(Path(overflow["saved"]["path"]).read_text(), "W........")
        self.assertLess(overflow["minimized"]["size"], 5)
        self.assertNotIn("saved", leak)
        self.assertEqual(document["replayed"], 1)

    def test_a_campaign_that_has_yet_to_start(self):
        self.start("--follow", "out", "--", target(), stream="stderr")
        os.mkdir("out")
        self.await_line("rezzan-audit: following")
        self.stop(0)
        self.assertTrue(self.child.stdout.read().endswith("\n0 inputs, 0 bugs\n"))

    def test_an_interrupted_replay_is_no_hang(self):
        self.inputs("a bb ccc")
        os.mkfifo("reached")
        script = 'test "$(cat)" = a || { echo > reached; sleep 1000; }'
        self.start("-j1", "-t1000", "in", "--", "sh", "-c", script)
        Path("reached").read_text()
        self.stop(2, signal.SIGTERM)
        self.assertTrue(self.text.endswith("\n1 input, 0 bugs (2 more not replayed)\n"))
