# AddressSanitizer's questions about addresses and stacks, and the options for a stack's form.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from support import reports


class Queries(reports.ReportTest):
    source = "queries.aux.c"

    def assert_prints(self, scenario, model, options=""):
        self.assert_report(scenario, model, options, status=0)

    def test_stack_trace(self):
        self.assert_prints("trace", """
    #0 <hex> in inlined <@inlined>
    #1 <hex> in trace <@trace>
    #2 <hex> in main <any>
<libc>

""")

    def test_form_of_a_stack(self):
        line = self.line_of("trace")
        for options, text in (
                (f"strip_path_prefix={reports.HERE.name}/", f" in trace queries.aux.c:{line}\n"),
                ("symbolize_vs_style=1", f"/queries.aux.c({line})\n"),
                ("dedup_token_length=2", "\nDEDUP_TOKEN: inlined--trace\n"),
                ("stack_trace_format='[%n] %f, %l %z'", f"\n[1] trace, {line} %z\n"),
                ("stack_trace_format=%n-%f:symbolize_inline_frames=0", "0-trace\n1-main\n")):
            self.assertIn(text, reports.run(self.program, "trace", options=options).stderr)

    def test_symbolize(self):
        self.assert_prints("symbols", """
0 inlined <@inlined>|in inlined <@inlined> 100%
1 symbols <@symbols>|in symbols <@symbols> 100%
table <@table>
""")

    def test_locate_and_describe(self):
        self.assert_prints("locate", """
<p+2> is located 2 bytes inside of 13-byte region [<p>,<p+13>)
allocated by thread T0 here:
    #0 <hex> in locate <any>
    #1 <hex> in main <any>
<libc>

Address 0x000000000010 is a wild pointer<any>
""")

    def test_history(self):
        self.assert_prints("history", "")

    def test_profile(self):
        self.assert_prints("profile", """
Live Heap Allocations: 4000010 bytes in 1002 chunks; showing top 90% (at most 10 unique contexts)
3000000 byte(s) (74%) in 1 allocation(s)
    #0 <hex> in profile <@large>

1000000 byte(s) (24%) in 1000 allocation(s)
    #0 <hex> in profile <@many>

""", "malloc_context_size=1")

    def test_fibers(self):
        self.assert_prints("fibers", "")

    def test_unaligned(self):
        self.assertRegex(reports.run(self.program, "unaligned").stderr,
                         "heap-buffer-overflow.*\nREAD of size 4 .*\n.* in unaligned ")

    def test_no_fake_stack(self):
        self.assert_prints("fake", "")
        self.assert_prints("fake", "ReZZan: detect_stack_use_after_return=1 has no effect on <any>layout=wide\n",
                           "detect_stack_use_after_return=1")


class FakeStack(reports.ReportTest):
    source = "queries.aux.c"
    flags = ("-fplugin-arg-rezzan-layout=wide",)

    def test_on(self):
        for environment in ({}, {"ASAN_OPTIONS": "detect_stack_use_after_return=1"},
                            {"ASAN_OPTIONS": "detect_stack_use_after_return=0", "__AFL_SHM_ID": "1"}):
            result = reports.run(self.program, "fake", options="symbolize=0", **environment)
            self.assertEqual(result.stdout, "fake\n")
            self.assertRegex(result.stderr, r"\A==\d+==ERROR: ReZZanSanitizer: stack-use-after-return")

    def test_off(self):
        self.assertEqual(self.assert_report("fake", "", "detect_stack_use_after_return=0", 0).stdout, "real\n")
