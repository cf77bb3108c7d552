# What rezzan-run --sample reports, and what it leaves in peace.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import json
import os
import unittest

from sampler_support import BUILD, HERE, RUN, TEN_TIMES, build, needs_sampler, run


def place(comment):
    """Return a pattern for the line of bugs.aux.c that has COMMENT."""
    before = (HERE / "bugs.aux.c").read_text().partition(f"/* {comment}.")[0]
    return rf"\S*bugs.aux.c:{len(before.splitlines())}\b"


FRAME = r"    #\d+ 0x[0-9a-f]+ in"
OVERREAD = (
    rf"heap-buffer-overflow .*\nREAD of size 1 .*\n{FRAME} peek {place('In peek')}.*\n"
    rf"{FRAME} overread (.*\n)+.* is located 0 bytes after 13-byte region .*\n"
    rf"allocated by thread T\d here:\n{FRAME} make .*\n{FRAME} overread "
)


@needs_sampler
class Bugs(unittest.TestCase):
    """Each scenario gives up after a second of CPU time."""

    def expect(self, scenario, pattern, level="-O2"):
        with self.subTest(scenario, level=level):
            result = run(RUN, "--sample", build("bugs", level), scenario)
            self.assertRegex(result.stderr, f"ERROR: ReZZanSanitizer: {pattern}")
            self.assertNotEqual(result.returncode, 0)

    def test_hot_errors(self):
        for level in "-O0", "-O2":
            self.expect("overread", OVERREAD, level)
            self.expect(
                "use-after-free",
                rf"heap-use-after-free .*\nREAD of size 4 .*\n{FRAME} sum "
                rf"{place('In sum')}.*\n{FRAME} use_after_free (.*\n)+"
                rf"freed by thread T0 here:\n{FRAME} use_after_free (.*\n)+"
                rf"previously allocated by thread T0 here:\n{FRAME} make ",
                level,
            )
            self.expect("off-by-one", "(.*\n)+.* 0 bytes after 800-byte", level)
        self.expect("underread", "(.*\n)+.* 1 bytes? before 13-byte")
        self.expect("overwrite", f"heap-buffer-.*\nWRITE of size 1 .*\n{FRAME} poke ")
        self.expect("vector-write", "heap-buffer-overflow.*\nWRITE of size 16 ")
        self.expect("vector-far", "heap-buffer-overflow.*\nREAD of size 16 ")
        self.expect("vector-freed", "heap-use-after-free.*\nREAD of size 16 ")

    def test_it_stays_watched(self):
        for scenario in (
            "masked-thread",
            "c11-thread",
            "outliving-thread",
            "after-cancel",
            "signals-reset",
            "fork",
            "exec",
        ):
            self.expect(scenario, OVERREAD)

    def test_production(self):
        options = f"halt_on_error=0:log_path={os.path.abspath('production')}"
        for _ in range(3):
            command = [RUN, TEN_TIMES, build("bugs", "-O2"), "carry-on", "150"]
            result = run(*command, REZZAN_OPTIONS=options)
            # Its own handler got SIGTRAP, which alone was still blocked.
            self.assertEqual((result.stdout, result.stderr), ("-5 1 0\n", ""))
        triage = run(f"{BUILD}/tools/triage/rezzan-triage", "--json", "--logs", "production")
        self.assertEqual(
            [(bug["error"], bug["count"]) for bug in json.loads(triage.stdout)["bugs"]],
            [("heap-use-after-free", 3), ("heap-buffer-overflow", 3)],
        )

    def test_disabled(self):
        command = [RUN, TEN_TIMES, build("bugs", "-O2"), "overread", "100"]
        result = run(*command, REZZAN_DISABLED="1")
        self.assertEqual((result.returncode, result.stderr), (0, ""))


@needs_sampler
class Correct(unittest.TestCase):
    def test_scenarios(self):
        program = build("correct", "-O2")
        scenarios = run(program).stdout.split()
        self.assertIn("execs", scenarios)
        for scenario in scenarios:
            with self.subTest(scenario):
                result = run(RUN, TEN_TIMES, program, scenario)
                if result.returncode == 77:
                    self.skipTest("the processor or the kernel lacks it")
                self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_the_probes_of_a_rebuilt_program_are_no_accesses(self):
        plugin = f"-fplugin={BUILD}/gcc-plugin/.libs/rezzan.so"
        for program in (
            build("rebuilt", "-O2", plugin, f"-L{BUILD}/libzzan/.libs", "-lzzan"),
            build("rebuilt", "-O2", compiler=f"{BUILD}/tools/wrappers/rezzan-gcc"),
        ):
            result = run(RUN, TEN_TIMES, program)
            self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_the_model_agrees_with_the_processor(self):
        top = os.environ["top_srcdir"]
        flags = [f"-I{top}/{folder}" for folder in ("include", "libzzan", "tools/sampler")]
        flags += [f"{top}/tools/sampler/{x}.c" for x in ("x86_64/instruction", "x86_64/machine", "view")]
        result = run(build("model", "-O1", *flags, "-lZydis", "-Wl,-z,now"))
        self.assertEqual(result.returncode, 0, result.stdout)
        instructions, known_registers = map(int, result.stdout.split())
        self.assertGreater(instructions, 50000)
        self.assertGreater(known_registers, 12)
