# Rewind each kind of program, but none with a loop of its own.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from support.fuzzer import Server, build

AFL = {
    "AFL_NO_AFFINITY": "1",
    "AFL_SKIP_CPUFREQ": "1",
    "AFL_NO_UI": "1",
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES": "1",
    "PIDS": "pids",
}


def counter(*flags, name="counter", **settings):
    return build(name, "counter.c", *flags, **settings)


class Programs(unittest.TestCase):
    def assert_rewound(self, program, output="run 1\n"):
        with Server(program) as server:
            runs = [server.run("a") for _ in range(4)]
        self.assertEqual(set(runs), {(runs[0].pid, 0, output)})

    def test_each_way_to_link(self):
        ways = ["", "-no-pie", "-static", "-flto", "-fuse-ld=gold", "-fuse-ld=lld", "-fuse-ld=mold"]
        for way in ways:
            with self.subTest(way):
                self.assert_rewound(counter(*way.split()))

    def test_a_static_pie(self):
        plain = build("plain", "counter.c", "-static-pie", compiler=os.environ["PLAIN_CC"])
        if subprocess.run(plain, stdin=subprocess.DEVNULL, check=False).returncode:
            self.skipTest("a plain static PIE does not start")
        self.assert_rewound(counter("-static-pie"))

    def test_the_wide_layout(self):
        self.assert_rewound(counter("-fplugin-arg-rezzan-layout=wide"))

    def test_cxx_with_a_library(self):
        cxx = {"compiler": "afl-rezzan-g++"}
        library = build("libobjects.so", "objects.cc", "-shared", "-fPIC", **cxx)
        program = counter("-Wl,--no-as-needed", library, "-lstdc++")
        self.assert_rewound(program, "run 1\ndestroyed 3, caught 1\n")

    def test_the_snapshot_is_not_taken_for_a_vector(self):
        silent = build("silent.o", "vector.cc", "-c", compiler=os.environ["PLAIN_CXX"])
        flags = ["-D_GLIBCXX_SANITIZE_VECTOR", "-Wno-unused"]
        self.assert_rewound(build("vector", "vector.cc", silent, *flags, compiler="afl-rezzan-g++"), "")

    def test_a_container_that_refuses_a_call_means_forks(self):
        for call in "prctl", "memfd_create", "sendfile":
            with self.subTest(call), Server(counter(f"-DREFUSED=SYS_{call}"), "stats=1") as server:
                self.assertEqual({server.run("x")[1:] for _ in range(3)}, {(42, "run 1\n")})
                self.assertIn("3 stopped by the kernel's refusal", server.tally())

    def test_a_server_with_a_thread_forks(self):
        with Server(counter("-DTHREAD")) as server:
            runs = [server.run("a") for _ in range(3)]
        self.assertEqual({run.output for run in runs}, {"run 1\n"})
        self.assertEqual(len({run.pid for run in runs}), 3)

    def test_without_the_sanitizer_it_forks(self):
        program = build("plain", "counter.c", REZZAN_DISABLED="1")
        with Server(program) as server:
            self.assertNotEqual(server.run("a").pid, server.run("a").pid)

    def test_a_loop_of_its_own_is_kept(self):
        with Server(counter("-DLOOP", "-Wno-unused")) as server:
            outputs = []
            for _ in range(3):
                server.start(b"a")
                self.assertTrue(os.WIFSTOPPED(server.receive()))
                outputs.append(os.pread(server.output, 100, 0))
        self.assertEqual(outputs, [b"run 1\n", b"run 2\n", b"run 3\n"])


class Tools(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.program = counter(name="fuzzed")

    def setUp(self):
        for folder in "in", "out":
            shutil.rmtree(folder, ignore_errors=True)
        Path("in").mkdir()
        Path("in/seed").write_text("harmless")
        Path("pids").write_text("")

    def tool(self, *command, **env):
        """Run COMMAND, and check that few processes ran its inputs."""
        subprocess.run(command, env={**os.environ, **AFL, **env}, capture_output=True, check=True)
        pids = Path("pids").read_text().split()
        self.assertLess(2 * len(set(pids)), len(pids))

    def fuzz(self, *arguments, **env):
        """Run afl-fuzz with ARGUMENTS, and return its crashes."""
        options = ["-s", "1", "-E", "20000", "-t", "5000", "-i", "in", "-o", "out"]
        self.tool("afl-fuzz", *options, *arguments, AFL_BENCH_UNTIL_CRASH="1", **env)
        self.assertRegex(Path("out/default/fuzzer_stats").read_text(), r"stability *: 100")
        return [file.read_bytes() for file in Path("out/default/crashes").glob("id*")]

    def test_a_crash_exit_code_with_a_file(self):
        crashes = self.fuzz("--", self.program, "@@", AFL_CRASH_EXITCODE="42")
        self.assertEqual(crashes[0][:1], b"x")

    def test_cmplog_with_standard_input(self):
        logger = build("logger", "counter.c", AFL_CMPLOG="1")
        crashes = self.fuzz("-c", logger, "--", logger)
        self.assertEqual(crashes[0][:8], b"OVERFLOW")

    def test_a_harness_with_a_clean_state(self):
        harness = counter("-DHARNESS", "-fsanitize=fuzzer", name="harness")
        self.assertEqual(self.fuzz("--", harness, AFL_FUZZER_LOOPCOUNT="1"), [])

    def test_tmin(self):
        Path("long").write_text("x" + "padding" * 30)
        self.tool("afl-tmin", "-i", "long", "-o", "short", "--", self.program, "@@")
        self.assertEqual(Path("short").read_text(), "x")

    def test_cmin(self):
        for i in range(20):
            Path("in", str(i)).write_text(f"{'xy'[i % 2]}{i:02}")
        self.tool("afl-cmin", "-i", "in", "-o", "out", "--", self.program, AFL_ALLOW_TMP="1")
        self.assertEqual(len(os.listdir("out")), 2)
