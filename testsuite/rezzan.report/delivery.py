# Where a report goes, how it looks and how the process ends.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import reports

FAST = "symbolize=0:"
WHOLE = r"\A==\d+==ERROR: (?:(?!ERROR|SUMMARY).)*\nSUMMARY: [^\n]*\n==\d+==ABORTING\n\Z"


def symbols(*arguments):
    listing = subprocess.run(["nm", "-P", *arguments], capture_output=True, text=True, check=True).stdout
    return [line.split()[0] for line in listing.splitlines() if not line.endswith(":")]


class Delivery(reports.ReportTest):
    source = "delivery.aux.c"

    def setUp(self):
        for log in Path().glob("log.*"):
            log.unlink()

    def assert_whole(self, text):
        self.assertRegex(text, re.compile(WHOLE, re.DOTALL))

    def on_terminal(self, options="", **environment):
        """Return the report as a terminal gets it."""
        master, slave = os.openpty()
        environment = {"TERM": "xterm", "REZZAN_OPTIONS": FAST + options, **environment}
        with subprocess.Popen([self.program, "overflow"], stderr=slave, env=environment):
            os.close(slave)
            text = b""
            with contextlib.suppress(OSError):
                while more := os.read(master, 4096):
                    text += more
        os.close(master)
        self.assertIn(b"ABORTING", text)
        return text

    def test_stripped(self):
        subprocess.run(["strip", "-o", "stripped", self.program], check=True)
        stripped = Path("stripped").resolve()
        text = reports.run(stripped, "overflow").stderr
        frames = f"    #0 <hex> ({stripped}+<hex>)\n    #1 <hex> ({stripped}+<hex>)\n<libc>\n    #<n> <any>\n"
        self.assert_text(text, f"""
==<pid>==ERROR: ReZZanSanitizer: heap-buffer-overflow on address <any>
READ of size 1 at <hex> thread T0
{frames}
<hex> is located 0 bytes after 13-byte region [<hex>,<hex>)
allocated by thread T0 here:
{frames}
SUMMARY: ReZZanSanitizer: heap-buffer-overflow ({stripped}+<hex>)
==<pid>==ABORTING
""")
        offsets = re.findall(r"#0 .*\+(0x\w+)\)", text)
        lines = reports.run("addr2line", "-e", self.program, *offsets).stdout
        self.assertEqual(re.findall(r":(\d+)", lines), [str(self.line_of("overflow")), str(self.line_of("new"))])

    def test_symbols_without_lines(self):
        subprocess.run(["strip", "-g", "-o", "bare", self.program], check=True)
        self.assertRegex(reports.run("./bare", "overflow").stderr, r"#0 0x\w+ in overflow \(/.*/bare\+0x\w+\)\n")

    def test_odd_path_stays_on_its_line(self):
        shutil.copy(self.program, "a %s\n\033[2Jb")
        self.assertIn("/a %s??[2Jb+0x", reports.run("./a %s\n\033[2Jb", "overflow", options=FAST).stderr)

    def test_context_size(self):
        for size, frames in (0, "    <empty stack>\n"), (1, "    #0 [^\n]*\n"), (2, "(    #[01] [^\n]*\n){2}"):
            text = reports.run(self.program, "overflow", options=f"{FAST}malloc_context_size={size}").stderr
            self.assertRegex(text, f"here:\n{frames}\nSUMMARY")

    def test_under_fuzzer(self):
        result = reports.run(self.program, "overflow", __AFL_SHM_ID="0",
                             ASAN_OPTIONS="abort_on_error=1:malloc_context_size=0:symbolize=0:handle_segv=0")
        self.assert_whole(result.stderr)
        self.assertNotIn(" in ", result.stderr)
        self.assertIn("<empty stack>", result.stderr)
        self.assertEqual(result.returncode, reports.ABORTED)

    def test_discarded_report_still_aborts(self):
        status = subprocess.call([self.program, "overflow"], stderr=subprocess.DEVNULL)
        self.assertEqual(status, reports.ABORTED)
        subprocess.call([self.program, "overflow"], stderr=subprocess.DEVNULL, env={"REZZAN_OPTIONS": "log_path=log"})
        (log,) = Path().glob("log.*")
        self.assert_whole(log.read_text())

    def test_report_name(self):
        text = reports.run(self.program, "null", options=FAST + "report_name=AddressSanitizer").stderr
        self.assertEqual(re.findall(r"(\w+): (\w+Sanitizer): SEGV", text),
                         [("ERROR", "AddressSanitizer"), ("SUMMARY", "AddressSanitizer")])

    def test_exit_code(self):
        for scenario in "overflow", "null":
            result = reports.run(self.program, scenario, options=FAST + "abort_on_error=0:exitcode=23")
            self.assert_whole(result.stderr)
            self.assertEqual(result.returncode, 23)

    def test_abort_cannot_be_caught(self):
        self.assertEqual(reports.run(self.program, "abort_caught", options=FAST).returncode, reports.ABORTED)

    def test_disabled(self):
        result = reports.run(self.program, "overflow", REZZAN_DISABLED="1")
        self.assertEqual((result.stderr, result.returncode), ("", 0))

    def test_each_place_once(self):
        result = reports.run(self.program, "repeated", options="halt_on_error=0")
        self.assert_text("".join(re.findall(r"SUMMARY.*\n|ABORTING", result.stderr)), """
SUMMARY: ReZZanSanitizer: heap-buffer-overflow <@first> in repeated
SUMMARY: ReZZanSanitizer: heap-buffer-overflow <@overflow> in overflow
""")
        self.assertEqual((result.stdout, result.returncode), ("went on\n", 0))

    def test_library_loaded_after_a_report(self):
        library = reports.build("library.aux.c", "library.so", "-shared", "-fPIC")
        text = reports.run(self.program, "late_library", library, options="halt_on_error=0").stderr
        self.assertEqual(len(re.findall(r"#0 \w+ in in_library \S+library.aux.c:\d+\n +#1 \w+ in late_", text)), 2)

    def test_log_for_each_process(self):
        result = reports.run(self.program, "forked", options=FAST + "log_path=log")
        logs = list(Path().glob("log.*"))
        self.assertEqual((result.stderr, len(logs)), ("", 2))
        for log in logs:
            self.assert_whole(log.read_text())
            self.assertIn(f"=={log.suffix[1:]}==ERROR", log.read_text())

    def test_log_on_stdout(self):
        self.assert_whole(reports.run(self.program, "overflow", options=FAST + "log_path=stdout").stdout)

    def test_log_in_new_directories(self):
        with tempfile.TemporaryDirectory(dir=".") as top:
            for path in Path(top, "a/b/log"), Path(top, "c/log").resolve():
                self.assertEqual(reports.run(self.program, "overflow", options=f"{FAST}log_path='{path}'").stderr, "")
                (log,) = path.parent.iterdir()
                self.assert_whole(log.read_text())

    def test_log_that_cannot_be_opened(self):
        result = reports.run(self.program, "overflow", options=FAST + "log_path=/dev/null/log")
        warning, report = result.stderr.split("\n", 1)
        self.assert_text(warning, "==<pid>==WARNING: cannot open the log '/dev/null/log.<pid>': Not a directory")
        self.assert_whole(report)

    def test_colour(self):
        self.assertRegex(self.on_terminal(), rb"\A\033\[1;31m==\d+==ERROR.*\033\[0m\r\n")
        self.assertIn(b"\033", self.on_terminal(NO_COLOR=""))
        self.assertNotIn(b"\033", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\033", self.on_terminal(TERM="dumb"))
        self.assertNotIn(b"\033", self.on_terminal("color=never"))
        self.assertIn("\033", reports.run(self.program, "overflow", options=FAST + "color=always").stderr)

    def test_threads_at_once(self):
        for options in [""] + [FAST] * 20:
            self.assert_whole(reports.run(self.program, "at_once", options=options).stderr)

    def test_exit_waits_for_report(self):
        result = reports.run(self.program, "exit_meanwhile", options="log_path=log")
        (log,) = Path().glob("log.*")
        self.assert_whole(log.read_text())
        self.assertEqual(result.returncode, reports.ABORTED)

    def test_parent_reports_after_vfork_child(self):
        text = reports.run(self.program, "vfork_child", options=FAST).stderr
        self.assertEqual(re.findall(r"SUMMARY: \w+: (\S+)", text), ["heap-buffer-overflow", "SEGV"])

    def test_stack_nearly_exhausted(self):
        """However little is left, there is a whole report of the error or of the overflow."""
        for room in *range(0, 2048, 16), *range(2048, 4096, 48):
            text = reports.run(self.program, "brink", room, options=FAST + "malloc_context_size=0").stderr
            self.assert_whole(text)
            self.assertRegex(text, "double-free" if room > 2048 else "double-free|stack-overflow")
        self.assertIn(" in free_on_the_brink ", reports.run(self.program, "brink", 4096).stderr)

    def test_no_allocation(self):
        program = reports.build(self.source, "own-allocator", "-DOWN_ALLOCATOR", "-fno-builtin")
        for options in "", "log_path=/dev/null/log":
            result = reports.run(program, "no_allocation", options=options)
            self.assertIn(" in no_allocation ", result.stderr)
            self.assertEqual(result.returncode, reports.ABORTED)

    def test_no_borrowed_symbol_leaks(self):
        names = (symbols("-g", reports.RUNTIME / "libzzan.a") + symbols("-D", reports.RUNTIME / "libzzan.so"))
        self.assertIn("rezzan_breakpoint", names)
        borrowed = r"backtrace_|.*demangle(?<!zzan_demangle)|_Unwind_(Find_FDE|Backtrace)|__(de)?register_frame"
        self.assertEqual([name for name in names if re.match(borrowed, name)], [])

    def test_no_more_shared_libraries(self):
        for module in self.program, reports.RUNTIME / "libzzan.so":
            dynamic = reports.run("readelf", "-d", module).stdout
            self.assertIn("[libc.so.6]", dynamic)
            self.assertNotRegex(dynamic, r"libgcc_s|libstdc\+\+")

    def gdb(self, scenario, *commands):
        arguments = [word for command in commands for word in ("-ex", command)]
        return reports.run("gdb", "-batch", "-nx", "-iex", "set debug-file-directory /nonexistent",
                           *arguments, "--args", self.program, scenario, options=FAST).stdout

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    def test_gdb_backtrace_from_abort(self):
        for scenario in "overflow", "null":
            self.assertRegex(self.gdb(scenario, "handle SIGSEGV nostop", "run", "backtrace"), re.compile(
                rf"SIGABRT.*\n#\d+ [^\n]*{scenario} \(\) at \S+:{self.line_of(scenario)}\n#\d+ [^\n]* in main ", re.DOTALL))

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    def test_gdb_breakpoint(self):
        self.assertRegex(self.gdb("overflow", "break rezzan_breakpoint", "run", "backtrace"), re.compile(
            rf"\nBreakpoint 1, .* overflow \(\) at \S+:{self.line_of('overflow')}\n", re.DOTALL))
