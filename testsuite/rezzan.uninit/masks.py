"""A test of a value's set bits is not reported, whatever GCC folds it into."""

import os
import random
import subprocess
import unittest
from pathlib import Path

SEED = int(os.environ.get("TEST_SEED", "0"))
FUNCTIONS = int(os.environ.get("TEST_COUNT", "150"))
WIDTHS = {"char": 8, "short": 16, "int": 32, "long": 64}

PROLOGUE = """
#include <stdio.h>
#include <string.h>
volatile long sink;

/* Give the bits MASK of the SIZE bytes at P their value in BITS.  */
__attribute__ ((noipa)) void
set (void *p, int size, unsigned long mask, unsigned long bits)
{
  unsigned long word = 0;
  memcpy (&word, p, size);
  word = (word & ~mask) | (bits & mask);
  memcpy (p, &word, size);
}
"""


def function(rng: random.Random) -> str:
    """Return a body that sets one field of a variable, and tests only that."""
    name, width = rng.choice(list(WIDTHS.items()))
    kind = f"{rng.choice(['signed', 'unsigned'])} {name}"
    low = rng.choice([0, width - 1, rng.randrange(width), rng.randrange(width)])
    size = rng.choice([1, width - low, width - low, rng.randint(1, width - low)])
    ones, suffix = (1 << size) - 1, rng.choice(["", "u"]) + ("l" if width == 64 else "")
    mask = ones << low
    value = rng.choice([0, 1, ones, ones // 2, ones // 2 + 1, rng.randint(0, ones)])

    # Each pair is an expression, and how far its field is from bit 0.
    views = [(f"(u.v & {mask:#x}{suffix})", low), (f"(u.v >> {low} & {ones:#x}{suffix})", 0),
             ("u.bits.field", 0), (f"(u.v | ~{mask:#x}{suffix})", low)]
    if low + size == width:
        views += [(f"(u.v >> {low})", 0)] * 2
    if low == 0:
        views.append((f"({kind}) ((unsigned long) u.v << {width - size})", width - size))
    view, shift = rng.choice(views)
    test = f"{view} {rng.choice(['==', '!=', '<', '<=', '>', '>='])} {value << shift:#x}{suffix}"
    use = rng.choice([f"if ({test}) sink++;", f"if ({view}) sink++;",
                      f"int kept = {test}; sink++; if (kept) sink++;",
                      f"sink = {test} ? sink : 3;",
                      f"switch ({view}) {{ case 0: sink++; break; case 1: sink--; }}"])
    return (f"union {{ {kind} v; struct {{ {kind} : {low}, field : {size}; }} bits; }} u;"
            f" set (&u, sizeof u.v, {mask:#x}, {rng.getrandbits(64):#x}); {use}")


class Masks(unittest.TestCase):
    def check(self, compiler: str, file: str, level: str) -> None:
        rng = random.Random(f"{SEED} {file}")
        Path(file).write_text(
            PROLOGUE + "".join(f"void f{i} (void) {{ {function(rng)} }}\n" for i in range(FUNCTIONS))
            + "void (*all[]) (void) = { " + "".join(f"f{i}, " for i in range(FUNCTIONS)) + "0 };\n"
            + 'int main () { for (int i = 0; all[i]; i++) all[i] (); puts ("done"); }\n')
        subprocess.run([compiler, "-fsanitize=memory", "-g1", "-w", level, file, "-o", "t"],
                       check=True)
        run = subprocess.run(["./t"], check=False, capture_output=True, text=True)
        self.assertEqual((run.stdout, run.stderr), ("done\n", ""))

    def test_c(self) -> None:
        self.check("rezzan-gcc", "t.c", "-O1")

    def test_cxx(self) -> None:
        self.check("rezzan-g++", "t.cc", "-O0")
