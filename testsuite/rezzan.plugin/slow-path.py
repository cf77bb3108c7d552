"""Each entry of the slow path takes each description of an access, judges it to the
byte, and changes no register."""

import itertools
import re
import subprocess
import unittest
from pathlib import Path

REGISTERS = ["rax", "rcx", "rdx", "rbx", "rbp", "rsi", "rdi", *(f"r{n}" for n in range(8, 16))]
WRITE, WORD = 0x40, 0x80
BLOCK = 301

DRIVER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern long (*const cases[]) (char *);

int
main (void)
{
  char *block = memset (malloc (%d), 0xf7, %d);
  fprintf (stderr, "%%p\n", block);
  for (int i = 0; cases[i]; i++)
    fputs (cases[i] (block) ? "changed NEXT\n" : "NEXT\n", stderr);
}
"""


def descriptions():
    """Yield each instruction to try, with its offset, size and other bits."""
    for order, multiple, write in [(0, 0, 0), (0, 0, 1), (0, 31, 1), (1, 7, 0), (2, 0, 1),
                                   (3, 31, 0)]:
        brief = multiple << 3 | write << 2 | order
        yield f"cmp ${brief}, %al", multiple << order, 1 << order, write * WRITE
        yield f"test ${brief}, %al", multiple << order, 1 << order, write * WRITE | WORD
    for offset, size, bits in [(0, 5, 0), (-3, 1, 0), (-(1 << 22), 64, WRITE), (1 << 22, 3, WORD)]:
        yield f"test ${offset * 256 + bits + size - 1}, %eax", offset, size, bits


def function(name, register, instruction, distance):
    """Return code that calls REGISTER's entry with DISTANCE from its argument there, and
    returns nonzero if any register has changed."""
    values = {other: f"${number + 1}" for number, other in enumerate(REGISTERS)}
    values[register] = "(%rsp)"
    return "\n".join([
        f"{name}:", *(f"push %{r}" for r in REGISTERS), f"add ${distance}, %rdi", "push %rdi",
        *(f"mov {value}, %{r}" for r, value in values.items()),
        f"call *__rezzan_v1_suspect_{register}@GOTPCREL(%rip)", instruction,
        *(f"xor {value}, %{r}" for r, value in values.items()),
        *(f"or %{r}, %rax" for r in REGISTERS[1:]), "pop %rdi",
        *(f"pop %{r}" for r in reversed(REGISTERS[1:])), "pop %rdi", "ret", ""])


class SlowPath(unittest.TestCase):
    def check(self, registers, *options):
        code, expected = [], []
        for register, (instruction, offset, size, bits) in itertools.product(registers,
                                                                             descriptions()):
            room = -(-BLOCK // 8) * 8 if bits & WORD else BLOCK
            for start, bad in [(0, False), (room - size, False), (room - size + 1, True),
                               (-1, True)]:
                code.append(function(f"f{len(code)}", register, instruction, start - offset))
                expected.append([("WRITE" if bits & WRITE else "READ", str(size))] * bad)
        table = "".join(f".quad f{number}\n" for number in range(len(code)))
        Path("cases.s").write_text(f"{''.join(code)}.data\n.globl cases\ncases:\n{table}.quad 0\n"
                                   '.section .note.GNU-stack, "", @progbits\n', encoding="utf-8")
        Path("driver.c").write_text(DRIVER % (BLOCK, BLOCK), encoding="utf-8")
        subprocess.run(["rezzan-gcc", "driver.c", "cases.s", *options, "-o", "t"], check=True)
        output = subprocess.run(
            ["./t"], check=False, capture_output=True, text=True,
            env={"REZZAN_OPTIONS": "symbolize=0:halt_on_error=0:suppress_equal_pcs=0"}).stderr
        self.assertNotIn("changed", output)
        self.assertEqual([re.findall(r"(READ|WRITE) of size (\d+)", text)
                          for text in output.split("NEXT\n")[:-1]], expected)

    def test_in_the_executable(self):
        self.check(REGISTERS)

    def test_in_the_shared_runtime(self):
        self.check(["rax", "r12"], "--rezzan-shared")
