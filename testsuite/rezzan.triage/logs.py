# Group the reports in logs.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import random

from triage_support import Case


def report(*frames, error="heap-buffer-overflow", access="READ", rest=""):
    stack = "".join(f"    #{n} 0x5{n} {frame}\n" for n, frame in enumerate(frames))
    return (
        f"==42==ERROR: ReZZanSanitizer: {error} on address 0x7f00 at pc 0x50\n"
        f"{access} of size 1 at 0x7f00 thread T0\n{stack}\n{rest}"
        f"SUMMARY: ReZZanSanitizer: {error} somewhere\n"
    )


A = report("in a a.c:1", "in main m.c:9")
B = report("(/bin/b+0x10)", error="heap-use-after-free")


class Logs(Case):
    def top(self, *frames):
        self.write({"log": report(*frames)})
        return self.json("--logs", "log")["bugs"][0]["frames"][0]

    def test_many_runs(self):
        self.write({"logs/run.1": A + B + A, "logs/run.22": A, "logs/run.3": "noise\n"})
        for paths in ["logs"], ["logs/run"], ["logs/run.1", "logs"]:
            lines = self.triage("--logs", *paths).stdout.splitlines()
            self.assertEqual(
                lines[:3],
                [
                    "Bug 1: heap-use-after-free (read) at /bin/b+0x10",
                    "  Count:     1 report in 1 log",
                    "  Log:       logs/run.1",
                ],
            )
            self.assertIn("  Count:     3 reports in 2 logs", lines)
            self.assertIn("  logs/run.3: no report in it", lines)
            self.assertEqual(lines[-1], "4 reports, 2 bugs (1 log without a report)")

    def test_logs_as_they_are_saved(self):
        self.write(
            {
                "logs/clean": A,
                "logs/windows": "\ufeff" + A.replace("\n", "\r\n"),
                "logs/spaced": A.replace("\n", "  \n\n"),
                "logs/colour": A.replace("ERROR", "\x1b[1;31mERROR\x1b[0m"),
                "logs/journal": "".join(f"10:00 s[4]: {x}" for x in A.splitlines(True)),
                "logs/pasted": A.replace(" ", "\N{NO-BREAK SPACE}"),
                "logs/cut": A.partition("\n\n")[0],
                "logs/renamed": A.replace("ReZZan", "Address"),
                "logs/binary": "\udcff\0" * 100000 + "\n" + A,
            }
        )
        self.assertEqual(self.counts("--logs", "logs"), [9])

    def test_frames(self):
        for text, function, file, line in [
            ("in f a b.c:3:7", "f", "a b.c", 3),
            ("in f /x (1) y/a.c:3", "f", "/x (1) y/a.c", 3),
            ("in A::f(int, char) const a.cc:4", "A::f(int, char) const", "a.cc", 4),
            ("in operator/(A, B) ../a.cc:4", "operator/(A, B)", "../a.cc", 4),
            ("in f<int, char> a.cc:5", "f<int, char>", "a.cc", 5),
            ("in g(int, int) (/a b+0x1f) (BuildId: 12)", "g(int, int)", None, None),
        ]:
            with self.subTest(text):
                top = self.top(text)
                self.assertEqual(
                    (top["function"], top["file"], top["line"]), (function, file, line)
                )

    def test_system_frames_are_not_the_place(self):
        top = self.top(
            "(/lib/x86_64-linux-gnu/libc.so.6+0x15)",
            "in memcpy /usr/include/x86_64-linux-gnu/bits/string_fortified.h:29",
            "in mine a.c:1",
        )
        self.assertEqual(top["function"], "mine")

    def test_glibc_with_debug_files(self):
        stack = [
            "0x7f0000001000 in fmemopen_read ./libio/fmemopen.c:64",
            "0x7f0000002000 in grow ../include/scratch_buffer.h:9",
            "0x7f0000002000 in __vfscanf_internal stdio-common/vfscanf-internal.c:6",
            "0x7f0000003000 in qsort /usr/src/debug/glibc-2.38-1/stdlib/msort.c:3",
            "0x550000001000 in mine ./misc/mine.c:1",
            "0x7f0000004000 in my_library ./src/library.c:2",
        ]
        frames = "".join(f"    #{n} {frame}\n" for n, frame in enumerate(stack))
        self.write({"log": A.partition("    #0")[0] + frames})
        [bug] = self.json("--logs", "log")["bugs"]
        self.assertEqual([f["function"] for f in bug["frames"]], ["mine", "my_library"])

    def test_glibc_without_debug_files(self):
        frames = (
            "    #0 0x7f0000001000 in mine misc/mine.c:1\n"
            "    #1 0x550000001000 in main main.c:2\n"
            "    #2 0x7f0000002000 (/lib/x86_64-linux-gnu/libc.so.6+0x27249)\n"
        )
        self.write({"log": A.partition("    #0")[0] + frames})
        [bug] = self.json("--logs", "log")["bugs"]
        self.assertEqual([f["function"] for f in bug["frames"]], ["mine", "main"])

    def test_ubsan_among_other_output(self):
        def error(place, number):
            return f"{place}: runtime error: index {number} out of bounds\n"

        misaligned = (
            "b.c:2:1: runtime error: load of misaligned address 0x11\n"
            "0x11: note: pointer points here\n 00 00 00  00 00 00 00 00\n    ^ \n"
            "    #0 0x5 in load b.c:2\n\n"
        )
        log = error("a.c:1:5", 7) + "panic: runtime error: not ours\n #0 0x1 in x y.c:1\n"
        log += "10:00 s[4]: " + error("a.c:1:9", 8) + misaligned + A
        self.write({"log": log})
        bugs = self.json("--logs", "log")["bugs"]
        self.assertEqual(
            [(bug["place"], bug["count"]) for bug in bugs],
            [("a.c:1 in a", 1), ("a.c:1", 2), ("b.c:2 in load", 1)],
        )
        self.assertEqual(bugs[1]["report"], error("a.c:1:5", 7))

    def test_assertions_that_share_a_call(self):
        def failure(line):
            said = f"p: a.c:{line}: f: Assertion `x' failed.\n"
            return said + report("in f a.c:1", error="ABRT", access="")

        self.write({"log": failure(1) + failure(2) + failure(1)})
        bugs = self.json("--logs", "log")["bugs"]
        self.assertEqual([bug["count"] for bug in bugs], [2, 1])
        self.assertEqual(bugs[1]["message"], "a.c:2: f: Assertion `x' failed.")

    def test_damage_goes_by_the_allocation(self):
        def damage(finder, maker):
            rest = "The redzone was overwritten.\nallocated by thread T0 here:\n"
            return report(finder, access="WRITE", rest=f"{rest}    #0 0x9 {maker}\n\n")

        log = damage("in f a.c:1", "in x a.c:7") + damage("in g a.c:2", "in x a.c:7")
        self.write({"log": log + damage("in f a.c:1", "in y a.c:8")})
        bugs = self.json("--logs", "log")["bugs"]
        self.assertEqual(
            [(bug["place"], bug["count"]) for bug in bugs],
            [("a.c:7 in x", 2), ("a.c:8 in y", 1)],
        )

    def test_two_definitions_go_by_their_places(self):
        def odr(name, first, second, loader="(/lib/ld.so+0x10)"):
            return (
                "==7==ERROR: ReZZanSanitizer: odr-violation (0x7f00):\n"
                f"  [1] size=4 '{name}' {first}:5 in ./liba.so\n"
                f"  [2] size=8 '{name}' {second}:5 in ./libb.so\n"
                f"The later of those modules was loaded here:\n    #0 0x9 {loader}\n\n"
                f"SUMMARY: ReZZanSanitizer: odr-violation: global '{name}' at {first}\n"
            )

        log = odr("x", "a.c:1", "b.c:2") + odr("x", "b.c:2", "a.c:1", "in f m.c:3")
        self.write({"log": log + odr("y", "a.c:7", "b.c:8")})
        bugs = self.json("--logs", "log")["bugs"]
        self.assertEqual(
            [(bug["place"], bug["count"]) for bug in bugs],
            [("a.c:1 in x", 2), ("a.c:7 in y", 1)],
        )

    def test_no_report_is_lost_among_broken_lines(self):
        generator = random.Random(1)
        lines = [line for line in (A + B).splitlines() if "ERROR" not in line]

        def broken():
            line = generator.choice(lines)
            return line[: generator.randint(0, len(line))] + "\n"

        log = "".join(
            A.splitlines(True)[0]
            + "".join(broken() for _ in range(generator.randrange(8)))
            for _ in range(500)
        )
        self.write({"log": log})
        self.assertEqual(sum(self.counts("--logs", "log")), 500)
