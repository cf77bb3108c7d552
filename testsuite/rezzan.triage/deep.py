# Audit and triage what only the deep build finds.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import json
import os
import subprocess
import sys
from pathlib import Path

from triage_support import TRIAGE, line_of
from triage_support.audit import SOURCE, AuditCase, target

UNINITIALIZED = "use-of-uninitialized-value"

# rezzan-audit, in which each run that looks for an origin is out of time at once.
IMPATIENT_AUDIT = """
import sys
from rezzan_audit import cli
from rezzan_triage.process import Ending, Pool

def run(pool, command, variables, stdin, seconds, patient=Pool.run):
    if "malloc_context_size=0" in variables["REZZAN_OPTIONS"]:
        return patient(pool, command, variables, stdin, seconds)
    return Ending(None, "")

Pool.run = run
sys.exit(cli.main(""))
"""


class Deep(AuditCase):
    def test_each_kind(self):
        self.inputs("B B. U U. V L fine")
        self.expect(self.document("in", "--", target()), ("memory-leak", "The leak", 1))
        document = self.document("in", "--", target("deep"), "@@")
        self.expect(
            document,
            ("intra-object-overflow", "Into the next member", 2),
            (UNINITIALIZED, "The use", 2),
            (UNINITIALIZED, "The use", 1),
            ("memory-leak", "The leak", 1),
        )
        member, heap, local, _ = document["bugs"]
        self.assertEqual(member["access"], "write")
        self.assertEqual(heap["origin"]["kind"], "a heap allocation")
        self.assertEqual(
            heap["origin"]["frames"][0]["line"], line_of("The origin", SOURCE)
        )
        self.assertEqual(local["origin"]["kind"], "the declaration of 'unset'")
        self.assertEqual((document["no_verdict"], document["notes"]), ([], []))
        for bug in member, heap, local:
            self.assertIn(bug["error"], self.shell(bug["command"]))

    def test_an_origin_that_takes_too_long(self):
        self.inputs("U U.")
        audit = [sys.executable, "-Bc", IMPATIENT_AUDIT]
        result = subprocess.run(
            [*audit, "--json", "in", "--", target("deep")],
            env=os.environ | {"PYTHONPATH": f"{os.environ['top_srcdir']}/tools/triage"},
            stdout=subprocess.PIPE,
            check=False,
        )
        document = json.loads(result.stdout)
        self.expect(document, (UNINITIALIZED, "The use", 2))
        self.assertIn("origin of the value is not known", document["bugs"][0]["report"])
        self.assertEqual((result.returncode, document["others"]), (1, []))

    def test_runs_with_no_verdict(self):
        self.inputs("T T. fine")
        [entry] = self.document("in", "--", target("deep"), status=0)["no_verdict"]
        self.assertIn("thread", entry["reason"])
        self.assertEqual((entry["count"], entry["smallest"]["path"]), (2, "in/T"))

    def test_triage_of_their_logs(self):
        self.write({"logs/noise": ""})
        for text in "U", "U.", "B":
            self.shell(
                f"echo {text} | {target('deep')}", ASAN_OPTIONS="log_path=logs/run"
            )
        self.command = TRIAGE
        text = self.triage("--logs", "logs/run").stdout
        self.assertRegex(
            text, r"\n  Origin: +a heap allocation at .* in obey\n  Count: +2 "
        )
        self.assertTrue(text.endswith("\n3 reports, 2 bugs\n"))

    def test_each_kind_shrinks(self):
        self.inputs("B.......... U..........")
        bugs = self.document("--minimize", "in", "--", target("afl-deep"))["bugs"]
        shrunk = [Path(bug["minimized"]["path"]).read_text() for bug in bugs]
        self.assertEqual([text.rstrip(".0") for text in shrunk], ["B", "U"])
        self.assertLess(max(map(len, shrunk)), 5)

    def test_pointer_pairs(self):
        self.inputs("P P. fine")
        flag = "-fsanitize=pointer-subtract"
        ours, theirs = target("rezzan", flag), target("asan", flag)
        document = self.document(f"--against={theirs}", "in", "--", ours)
        self.expect(document, ("invalid-pointer-pair", "The pair", 2))
        self.assertEqual(list(document["differences"]), [])
        self.assertIn(
            "invalid-pointer-pair", self.shell(document["bugs"][0]["command"])
        )
