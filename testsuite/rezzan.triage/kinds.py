# Triage aborts, traps, UBSan's errors, wild jumps and leaks.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
from pathlib import Path

from triage_support import Case, build, line_of

SOURCE = str(Path(__file__).resolve().with_name("kinds.aux.c"))
LEAKS = {"REZZAN_OPTIONS": "detect_leaks=1"}


def target(*flags, kind="rezzan"):
    return build(kind, *flags, source=SOURCE)


class Kinds(Case):
    def bugs(self, inputs, program, *options, **variables):
        self.write({f"in/_{text}": text for text in inputs.split()})
        return self.json(*options, "in", "--", program, **variables)["bugs"]

    def expect(self, bugs, *expected):
        """Check that BUGS are EXPECTED: an error, its line's text, and a count."""
        self.assertCountEqual(
            [(b["error"], b["frames"][0]["line"], b["count"]) for b in bugs],
            [(error, line_of(text, SOURCE), count) for error, text, count in expected],
        )

    def test_aborts_and_traps(self):
        hiding = "handle_abort=0:handle_sigill=0"
        for program in target("-O2"), target("-O3", kind="afl"):
            bugs = self.bugs("a a. b c d t t. u", program, REZZAN_OPTIONS=hiding)
            self.expect(
                bugs,
                ("ABRT", "!= 'a'", 2),
                ("ABRT", "!= 'b'", 1),
                ("ABRT", "One abort", 1),
                ("ABRT", "Another abort", 1),
                ("ILL", "One trap", 2),
                ("ILL", "Another trap", 1),
            )
        [twice] = [b for b in bugs if b["count"] == 2 and b["error"] == "ABRT"]
        self.assertIn("Assertion `order != 'a'' failed", twice["message"])
        for bug in bugs:
            self.assertIn(" in obey", self.shell(bug["command"]))

    def test_ubsan(self):
        errors = ("big += order", 2), ("big = 1 <<", 1)
        for flag, name in [
            ("-fsanitize-recover=all", "undefined-behavior"),
            ("-fno-sanitize-recover=all", "undefined-behavior"),
            ("-fsanitize-undefined-trap-on-error", "ILL"),
        ]:
            with self.subTest(flag):
                bugs = self.bugs("+ +r <", target("-fsanitize=undefined", flag))
                self.expect(bugs, *((name, *error) for error in errors))

    def test_ubsan_that_goes_on(self):
        program = target("-fsanitize=undefined", "-fsanitize-recover=all")
        expected = [
            ("heap-buffer-overflow", "block[1]", 1),
            ("undefined-behavior", "big += order", 1),
        ]
        bugs = self.bugs("+ +r", program, UBSAN_OPTIONS="halt_on_error=0")
        self.expect(bugs, *expected)
        self.assertIn("signed integer overflow", bugs[1]["message"])
        os.mkdir("out")
        os.rename("in", "out/crashes")
        self.write({"out/fuzzer_stats": "afl_version       : ++4.21c\n"})
        self.expect(self.json("out", "--", program)["bugs"], *expected)

    def test_wild_jumps(self):
        bugs = self.bugs(
            "1 2 3 4 r r. r.. r... r.... a a. a.. a... a.... a.....", target()
        )
        self.expect(bugs[:1], ("SEGV", "The jump", 4))
        self.assertEqual([bug["wild_jump"] for bug in bugs], [True, False, False])
        self.assertEqual(bugs[2]["error"], "ABRT")

    def test_crashes_within_libc(self):
        bugs = self.bugs("f g", target())
        self.expect(bugs, ("SEGV", "= fgetc", 1), ("SEGV", "= getc", 1))

    def test_crashes_within_a_static_libc(self):
        bugs = self.bugs("f g p", target("-static"), **LEAKS)
        self.expect(
            bugs,
            ("SEGV", "= fgetc", 1),
            ("SEGV", "= getc", 1),
            ("memory-leak", "A leak from libc", 1),
        )

    def test_a_program_whose_names_are_like_glibcs(self):
        [bug] = self.bugs("c", target("-g0", "-Dobey=__obey"))
        self.assertEqual(bug["frames"][0]["function"], "__obey")

    def test_a_library_whose_folders_are_named_as_glibcs(self):
        self.write({"misc/x.c": Path(SOURCE).read_text()})
        flags = "-shared", "-fPIC", f"-ffile-prefix-map={os.getcwd()}=."
        program = build(source=build("rezzan", *flags, source="misc/x.c"))
        bugs = self.bugs("c f", program)
        self.expect(bugs, ("ABRT", "One abort", 1), ("SEGV", "= fgetc", 1))
        self.assertNotIn("module", bugs[0]["report"])

    def test_the_form_of_reports_is_not_the_users(self):
        form = "stack_trace_format='%n|%f':symbolize_vs_style=1:print_summary=0"
        for name in "ASAN_OPTIONS", "REZZAN_OPTIONS":
            bugs = self.bugs("c", target(), **{name: form})
            self.expect(bugs, ("ABRT", "One abort", 1))
            self.assertIn("SUMMARY", bugs[0]["report"])

    def test_leaks(self):
        bugs = self.bugs("l ll lm m o . rl", target(), **LEAKS)
        self.expect(
            bugs,
            ("heap-buffer-overflow", "block[1]", 1),
            ("memory-leak", "One leak", 3),
            ("memory-leak", "Another leak", 2),
            ("memory-leak", "A cycle", 1),
        )
        self.assertEqual(bugs[0]["error"], "heap-buffer-overflow")
        self.assertEqual(self.json("in", "--", target(), **LEAKS)["crashes"], 6)
        self.assertEqual(self.counts("in", "--", target()), [1])

    def test_the_leaks_of_an_asan_build(self):
        self.expect(self.bugs("m .", target(kind="asan")), ("memory-leak", "Another leak", 1))

    def test_leaks_count_if_they_did_under_the_fuzzer(self):
        self.write({"out/crashes/id:0": "m", "out/queue/id:0": ".", "leak-1": "m"})
        for path in "out", "leak-1":
            [bug] = self.json(path, "--", target())["bugs"]
            self.assertIn("Direct leak of 24", self.shell(bug["command"]))
        self.write({"out/queue/id:0": "l"})
        document = self.json("out", "--", target())
        self.assertEqual(document["bugs"], [])
        self.assertIn("detect_leaks=1", document["others"][0]["detail"])
        self.write({"out/crashes/id:0": "."})
        [other] = self.json("out", "--", target(), **LEAKS)["others"]
        self.assertEqual(other["detail"], "exit status 0")

    def test_each_kind_shrinks(self):
        program = target("-fsanitize=undefined", kind="afl")
        bugs = self.bugs("...a... ...m... ...+...", program, "--minimize", **LEAKS)
        shrunk = [Path(bug["minimized"]["path"]).read_text() for bug in bugs]
        self.assertCountEqual([text.strip(".0") for text in shrunk], "am+")
        self.assertLess(max(map(len, shrunk)), 7)
