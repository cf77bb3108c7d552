# Replay as afl-fuzz ran the target.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import shutil
import subprocess
from pathlib import Path

from triage_support import Case, build

SOURCE = str(Path(__file__).resolve().with_name("campaign.aux.c"))
AFL = {
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES": "1",
    "AFL_NO_AFFINITY": "1",
    "AFL_SKIP_CPUFREQ": "1",
}


def target():
    return build("afl", "-fPIC", source=SOURCE)


class Setup(Case):
    def setUp(self):
        super().setUp()
        self.write({"library.c": "int preloaded;", "seeds/a": "A"})
        compiler = [os.environ["PLAIN_CC"], "-shared", "library.c", "-o", "library.so"]
        subprocess.run(compiler, check=True)

    def variables(self, pattern):
        return {
            "AFL_PRELOAD": "./library.so",
            "AFL_TARGET_ENV": f"OTHER=\"it's so\" NEEDS='{pattern}'",
        }

    def fuzz(self, name, pattern, *words):
        """Leave the notes of a real afl-fuzz, and two crashes."""
        command = ["afl-fuzz", "-E1", "-t5000", "-i", "seeds", "-o", "out", "-S", name]
        variables = os.environ | AFL | self.variables(pattern)
        subprocess.run(
            [*command, *words], env=variables, check=True, capture_output=True
        )
        shutil.rmtree(f"out/{name}/crashes")
        self.write({f"out/{name}/crashes/id:{n}": "B" * n * 8 for n in (1, 2)})

    def check_bug(self, count, *arguments, **variables):
        """Check that a triage finds one bug, shrinks it, and can show it."""
        [bug] = self.json("--minimize", *arguments, **variables)["bugs"]
        self.assertEqual((bug["count"], bug["minimized"]["size"]), (count, 1))
        return lambda: self.assertIn(
            "WRITE", self.shell(bug["command"], TMPDIR=os.getcwd())
        )

    def test_each_instance_has_its_own(self):
        self.fuzz("one", "*.xml", "-e", "xml", "--", target(), "@@")
        self.fuzz("two", "*/a b", "-f", "a b", "--", target(), "@@")
        self.check_bug(4, "out", "--", target(), "@@")()
        said = self.triage("out", "--", target(), "@@").stderr
        self.assertRegex(
            said, "one/fuzzer_setup': AFL_PRELOAD=./library.so .* -e xml\n"
        )
        self.assertEqual(self.counts("--no-setup", "out", "--", target(), "@@"), [])
        self.assertEqual(self.counts("-e", "svg", "out", "--", target(), "@@"), [])

        note = Path("out/one/fuzzer_setup")
        note.write_bytes(b"\xef\xbb\xbf" + note.read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.counts("out/one/crashes", "--", target(), "@@"), [2])

    def test_a_fixed_file_is_put_back(self):
        self.fuzz("one", "*", "-f", "fixed.in", "--", target())
        self.write({"fixed.in": "precious"})
        reproduce = self.check_bug(2, "-j2", "out", "--", target())
        self.assertEqual(Path("fixed.in").read_text(), "precious")
        self.assertEqual(list(Path().glob("rezzan-saved*")), [])
        reproduce()

    def test_without_notes(self):
        self.write({"crashes/a": "BB"})
        variables = self.variables("*.xml")
        self.check_bug(1, "-e", "xml", "crashes", "--", target(), "@@", **variables)()
        readme = "Command line used to find this crash:\n\nafl-fuzz -exml -- p @@\n"
        self.write({"crashes/README.txt": readme})
        self.check_bug(1, "crashes", "--", target(), "@@", **variables)

    def test_errors(self):
        self.write({"in/a": "B", "bad/crashes/a": "B"})
        self.write({"bad/fuzzer_setup": "# command line:\n'afl-fuzz"})
        for arguments, variables, message in [
            ("in", {"AFL_TARGET_ENV": "A=1 B='2"}, "has 'B='2' for a NAME=VALUE"),
            ("bad", {}, "fuzzer_setup': cannot read the command"),
            ("-f gone/a in", {}, "the folder for the target's input, is missing"),
            ("-f in/a in", {}, "is both an input and the place"),
            ("-f seeds in", {}, "seeds' is not a regular file"),
            ("-e a/b in", {}, "an extension holds no"),
        ]:
            with self.subTest(arguments):
                result = self.triage(
                    *arguments.split(), "--", "true", status=2, **variables
                )
                self.assertIn(message, result.stderr)
