# Reports of wild accesses and exhausted stacks, and the signals that are not ours.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import re
import signal
import subprocess
from pathlib import Path

from support import reports

ZERO_PAGE = "==<pid>==Hint: address points to the zero page.\n"
OUTSIDE = "==<pid>==Hint: address is outside the address space.\n"


class Signals(reports.ReportTest):
    source = "signals.aux.c"

    def assert_crash(self, scenario, direction, hint="", name="SEGV"):
        function = scenario.split()[0]
        self.assert_report(scenario, f"""
==<pid>==ERROR: ReZZanSanitizer: {name} on unknown address <p> (pc <hex> bp <hex> sp <hex> T0)
==<pid>==The signal is caused by a {direction} memory access.
{hint}    #0 <hex> in {function} <@{function}>
    #1 <hex> in main <any>
<libc>

SUMMARY: ReZZanSanitizer: {name} <@{function}> in {function}
==<pid>==ABORTING
""")

    def assert_guarded(self, scenario, access):
        function = scenario.split()[0]
        place = f"<@{function.replace('_', '-')}>"
        self.assert_report(scenario, f"""
==<pid>==ERROR: ReZZanSanitizer: heap-use-after-free on address <p+20000> at pc <hex> bp <hex> sp <hex>
{access} at <p+20000> thread T0
    #0 <hex> in {function} {place}
    #1 <hex> in main <any>
<libc>

<p+20000> is located 20000 bytes inside of 65536-byte region [<p>,<p+65536>)
freed by thread T0 here:
    #0 <hex> in large_freed <@large-free>
    #1 <hex> in {function} {place}
    #2 <hex> in main <any>
<libc>

previously allocated by thread T0 here:
    #0 <hex> in large_freed <@large-new>
    #1 <hex> in {function} {place}
    #2 <hex> in main <any>
<libc>

SUMMARY: ReZZanSanitizer: heap-use-after-free {place} in {function}
==<pid>==ABORTING
""")

    def assert_quiet(self, scenario, status=0, options=""):
        return self.assert_report(scenario, "", options, status)

    def test_null_read(self):
        self.assert_crash("load 0", "READ", ZERO_PAGE)

    def test_null_write(self):
        self.assert_crash("store 16", "WRITE", ZERO_PAGE)

    def test_misaligned(self):
        self.assert_crash("store 0x12345", "WRITE")

    def test_not_canonical(self):
        self.assert_crash("load 0x4141414141414140", "READ", OUTSIDE)
        self.assert_crash("store 0x4141414141414141", "WRITE", OUTSIDE)

    def test_read_only(self):
        self.assert_crash("constant", "WRITE")

    def test_bus_error(self):
        self.assert_crash("truncated", "WRITE", name="BUS")

    def test_null_call(self):
        self.assert_report("call 0", """
==<pid>==ERROR: ReZZanSanitizer: SEGV on unknown address <p> (pc <p> bp <hex> sp <hex> T0)
==<pid>==The signal is caused by a READ memory access.
==<pid>==Hint: pc points to the zero page.
    #0 0x0 (<unknown module>)
    #1 <hex> in call <@call>
    #2 <hex> in main <@main-call>
<libc>

SUMMARY: ReZZanSanitizer: SEGV (<unknown module>)
==<pid>==ABORTING
""")

    def test_wild_call(self):
        self.assert_report("call 0x4141414141414141", """
==<pid>==ERROR: ReZZanSanitizer: SEGV on unknown address (pc <hex> bp <hex> sp <hex> T0)
==<pid>==Hint: the instruction may be a jump or return to a wild address.
    #0 <hex> in call <@call>
    #1 <hex> in main <@main-call>
<libc>

SUMMARY: ReZZanSanitizer: SEGV <@call> in call
==<pid>==ABORTING
""")

    def test_wild_range(self):
        self.assert_report("fill 0x10000", """
==<pid>==ERROR: ReZZanSanitizer: SEGV on unknown address <p> (pc <hex> bp <hex> sp <hex> T0)
==<pid>==The signal is caused by a WRITE memory access.
<libc>
    #1 <hex> in fill <@fill>
    #2 <hex> in main <any>
<libc>

SUMMARY: ReZZanSanitizer: SEGV <any>
==<pid>==ABORTING
""")

    def test_division(self):
        self.assert_report("divide", """
==<pid>==ERROR: ReZZanSanitizer: FPE on unknown address <hex> (pc <hex> bp <hex> sp <hex> T0)
    #0 <hex> in divide <@divide>
    #1 <hex> in main <any>
<libc>

SUMMARY: ReZZanSanitizer: FPE <@divide> in divide
==<pid>==ABORTING
""")

    def test_guarded_page(self):
        self.assert_guarded("guarded", "WRITE of size 2")

    def test_guarded_range(self):
        for size in 9, 200, 400, 2000:
            self.assert_guarded(f"guarded_fill {size}", f"WRITE of size {size}")

    def test_guarded_system_call(self):
        self.assert_guarded("guarded_write", "READ of size <n>")

    def test_exhausted_stack(self):
        for scenario, thread in ("exhaust 100", 0), ("exhaust 3000000", 0), ("exhaust_thread 100", 1):
            result = reports.run(self.program, *scenario.split())
            lines = result.stderr.splitlines(keepends=True)
            frames = [line for line in lines if line.startswith("    #")]
            self.assert_text("".join(line for line in lines if line not in frames), f"""
==<pid>==ERROR: ReZZanSanitizer: stack-overflow on address <hex> (pc <hex> bp <hex> sp <hex> T{thread})

SUMMARY: ReZZanSanitizer: stack-overflow <any>
==<pid>==ABORTING
""")
            self.assert_text(frames[2], "    #2 <hex> in recurse <@recurse>\n")
            self.assertLessEqual(len(frames), 256)
            self.assertEqual(result.returncode, reports.ABORTED)

    def test_fatal_despite_halt_on_error(self):
        for scenario in ("load", "0"), ("guarded",), ("guarded_fill", "400"):
            result = reports.run(self.program, *scenario, options="halt_on_error=0:symbolize=0")
            self.assertEqual((result.stderr.count("ERROR"), result.returncode), (1, reports.ABORTED))

    def test_own_handler(self):
        self.assertIn("recovered", self.assert_quiet("own_handler 0").stdout)

    def test_own_signal_stack(self):
        self.assertIn("recovered", self.assert_quiet("own_stack 100").stdout)

    def test_handler_put_back_with_signal(self):
        self.assert_crash("restored 0x12345", "WRITE")

    def test_handler_that_calls_ours(self):
        self.assert_crash("chained 0x12345", "WRITE")

    def test_sent_signal(self):
        self.assert_quiet("sent", -signal.SIGSEGV)

    def test_system_call_just_fails(self):
        self.assert_quiet("system_call 0x10000")
        self.assert_quiet("system_call 0x4141414141414141")

    def test_handlers_off(self):
        self.assert_quiet("load 0", -signal.SIGSEGV, "handle_segv=0")
        self.assert_quiet("guarded", -signal.SIGSEGV, "handle_segv=0")
        self.assert_quiet("divide", -signal.SIGFPE, "handle_segv=0")

    def test_handle_segv_is_the_default_of_the_other_faults(self):
        for scenario, number in ("divide", signal.SIGFPE), ("truncated", signal.SIGBUS):
            off = reports.run(self.program, scenario, ASAN_OPTIONS="handle_segv=0")
            self.assertEqual((off.returncode, off.stderr), (-number, ""))
            on = reports.run(self.program, scenario, options="handle_segv=1",
                             ASAN_OPTIONS="symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0")
            self.assertIn(f"ERROR: ReZZanSanitizer: {number.name[3:]} ", on.stderr)

    def test_each_signal_has_its_key(self):
        for scenario, key, number in (("assertion", "abort", signal.SIGABRT), ("trap", "sigill", signal.SIGILL),
                                      ("breakpoint", "sigtrap", signal.SIGTRAP), ("divide", "sigfpe", signal.SIGFPE),
                                      ("truncated", "sigbus", signal.SIGBUS)):
            off = reports.run(self.program, scenario, ASAN_OPTIONS=f"handle_{key}=0")
            self.assertEqual((off.returncode, "ERROR" in off.stderr), (-number, False))
            on = reports.run(self.program, scenario, ASAN_OPTIONS=f"handle_segv=0:handle_{key}=1:exitcode=7")
            self.assertRegex(on.stderr, f"(?s)ERROR: ReZZanSanitizer: {number.name[3:]} on unknown address 0x.*"
                             f" in {scenario} [^ ]*:{self.line_of(scenario)}\n")
            self.assertEqual(on.returncode, 7)

    def test_abort_and_trap_are_left_alone(self):
        self.assert_quiet("trap", -signal.SIGILL)
        self.assertNotIn("ERROR", reports.run(self.program, "assertion").stderr)

    def test_handler_of_the_program_refused(self):
        self.assertIn("recovered", self.assert_quiet("own_abort_handler", options="handle_abort=1").stdout)
        for scenario, options, error in (("own_abort_handler", "handle_abort=2", "ABRT"),
                                         ("own_handler", "handle_segv=2", "SEGV"), ("sent", "handle_segv=2", "SEGV"),
                                         ("own_handler", "allow_user_segv_handler=0", "SEGV")):
            result = reports.run(self.program, scenario, options=options + ":symbolize=0")
            self.assertIn(f"ERROR: ReZZanSanitizer: {error} on unknown address", result.stderr)
            self.assertEqual(result.returncode, reports.ABORTED)

    def test_no_signal_stack(self):
        self.assert_quiet("exhaust 100", -signal.SIGSEGV, "use_sigaltstack=0")


# Instructions by their access.  M is one of OPERANDS, all at the address in %rdi.
FORMS = {
    "READ 1": ["movzbl M, %eax", "cmpb $1, M", "testb %al, M", "addb M, %al"],
    "READ 2": ["movswl M, %eax", "cmpw %ax, M"],
    "READ 4": ["movl M, %eax", "movslq M, %rax", "imull $3, M, %eax", "movss M, %xmm1", "divl M"],
    "READ 8": ["movq M, %r9", "addsd M, %xmm0", "movq M, %xmm0", "call *M", "pushq M", "ucomisd M, %xmm0"],
    "READ 10": ["fldt M"],
    "READ 16": ["movdqu M, %xmm9", "movups M, %xmm0"],
    "WRITE 1": ["movb $1, M", "sete M", "incb M"],
    "WRITE 2": ["movw %ax, M"],
    "WRITE 4": ["addl $1, M", "lock xaddl %eax, M", "movd %xmm0, M", "negl M"],
    "WRITE 8": ["movq %rax, M", "movsd %xmm0, M", "movq %xmm0, M", "xchgq %rax, M", "stosq", "movsq"],
    "WRITE 10": ["fstpt M"],
    "WRITE 16": ["movups %xmm0, M"],
}
AVX_FORMS = {"READ 32": ["vmovdqu M, %ymm0"], "WRITE 32": ["vmovups %ymm9, M"], "WRITE 4": ["vmovss %xmm0, M"]}
OPERANDS = ["(%rdi)", "-8(%r13)", "0x1000(%rbp)", "(%r12)", "-24(%rdi,%r10,8)", "(,%rdi,1)"]


class Instructions(reports.ReportTest):
    """Unchecked code, whose access is known only from its instruction."""

    @classmethod
    def setUpClass(cls):
        groups = list(FORMS.items())
        if re.search(r"\bavx\b", Path("/proc/cpuinfo").read_text()):
            groups += AVX_FORMS.items()
        cls.cases = [(access, form) for access, forms in groups for form in forms]
        text = ".section .note.GNU-stack\n.data\n.globl instructions\ninstructions:\n"
        for number, (_, form) in enumerate(cls.cases):
            operand = OPERANDS[number % len(OPERANDS)]
            text += (f".data\n.quad 1f\n.text\n1: lea 8(%rdi), %r13; lea -0x1000(%rdi), %rbp; mov %rdi, %r12\n"
                     f"mov $3, %r10d; mov %rsp, %rsi; {form.replace('M', operand)}; ud2\n")
        Path("instructions.s").write_text(text)
        subprocess.run([os.environ["PLAIN_CC"], "-c", "instructions.s"], check=True)
        cls.program = reports.build("instructions.aux.c", "instructions", "instructions.o")

    def test_size(self):
        for number, (access, form) in enumerate(self.cases):
            result = reports.run(self.program, number, options="symbolize=0")
            address = int(result.stdout, 16)
            self.assertIn(f"\n{access.replace(' ', ' of size ')} at {address:#014x} ", result.stderr, form)

    def test_address_and_direction(self):
        for number, (access, form) in enumerate(self.cases):
            result = reports.run(self.program, number, "0x1234567890abcdef", options="symbolize=0")
            self.assertRegex(result.stderr, "SEGV on unknown address 0x1234567890abcdef .*\n"
                             f".* by a {access.split()[0]} ", form)
