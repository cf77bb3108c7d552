"""Seeded random functions, each with and without one unset value, get the
verdicts that Valgrind gives a plain build of them at -O0."""

import os
import random
import re
import shutil
import subprocess
import unittest
from pathlib import Path

SEED = int(os.environ.get("TEST_SEED", "0"))
FUNCTIONS = int(os.environ.get("TEST_COUNT", "30"))
TYPES = ["unsigned char", "short", "int", "unsigned", "long", "unsigned long"]

PROLOGUE = """
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define OPAQUE __attribute__ ((noipa))
volatile int zero, one = 1, table[8];
volatile long sink;
struct box { char tag; long value; short spare; };
OPAQUE long same (long v) { return v; }
OPAQUE int is_magic (long v) { return v == 42; }
OPAQUE struct box wrap (long v) { struct box b; b.value = v; return b; }
OPAQUE void put (void *to, const void *from, int size) { memcpy (to, from, size); }
static inline long unwrap (struct box b) { return b.value; }
"""

# The declaration of a variable N of type T, and how to name it.
HOMES = [("{t} {n};", "{n}"),
         ("{t} {n}[3];", "{n}[one]"),
         ("{t} {n}[one + 2];", "{n}[2]"),
         ("struct {{ char c; {t} m, other; }} {n};", "{n}.m"),
         ("struct {{ {t} low : 2, m : 6; }} {n};", "{n}.m"),
         ("union {{ {t} m; char bytes[12]; }} {n};", "{n}.m"),
         ("{t} *{n} = alloca (2 * sizeof ({t}));", "{n}[1]"),
         ("{t} *{n} = memory[blocks++] = malloc (sizeof ({t}));", "*{n}")]

# Ways to give the variable V the value E.
STORES = ["{v} = {e};", "if (one) {v} = {e};", "for (int i = 0; i < one; i++) {v} = {e};",
          "switch (one) {{ case 0: break; default: {v} = {e}; }}",
          "{{ long from = {e}, to; put (&to, &from, sizeof to); {v} = to; }}"]

# Expressions whose low bits are unset if those of A are, and never else.
CARRIERS = ["{a}", "same ({a})", "unwrap (wrap ({a}))", "~{a}", "({a} ^ 21)", "({a} + 8ul)",
            "(one ? {a} : {b})", "({a} | ({b} & zero))", "({a} ^ (unsigned long) {b} << 63 << one)"]

# Statements that use A, and that do not.
USES = ["if ({a} == 7) sink++;", "if ({a} & 2) sink++;", "if (is_magic ({a} & 63)) sink++;",
        "switch ({a} & 7) {{ case 1: sink++; break; case 4: sink--; }}",
        "sink = table[{a} & 7];", "for (int i = 0; i < ({a} & 3); i++) sink++;",
        "if (one && ({a} & 15) > 5) sink++;", "if (1000 / (({a} & 6) + 1) == 9) sink++;",
        "{{ int odd = ({a} & 3) == 1; sink++; if (odd) sink++; }}"]
IDLE = ["sink = {a};", "if (zero && {a}) sink++;", "if (one || {a} == 3) sink++;",
        "if ({a} & zero) sink++;", "if (({a} | one) & 1) sink++;", "sink = {a} == 5;",
        "sink = is_magic ({a});", "sink = zero ? table[{a} & 7] : 1;",
        "for (int i = 0; i < zero; i++) sink = table[{a} & 7];"]


def body(seed: int, with_hole: bool) -> str:
    """Return the statements for SEED.  WITH_HOLE, one variable gets no value."""
    rng = random.Random(seed)
    lines, variables = [], []
    hole = rng.randrange(3)
    for number in range(3):
        declaration, name = (text.format(t=kind, n=f"v{number}")
                             for kind in [rng.choice(TYPES)] for text in rng.choice(HOMES))
        store = rng.choice(STORES).format(v=name, e=rng.randrange(30))
        lines += [declaration, f"if (zero) {{ {store} }}" if with_hole and number == hole else store]
        variables.append(name)

    for _ in range(rng.randint(3, 8)):
        first, second = rng.sample(variables, 2)
        value = rng.choice(CARRIERS).format(a=first, b=second)
        shape = rng.choice(rng.choice([STORES, USES, IDLE]))
        lines.append(shape.format(v=rng.choice(variables), e=value, a=value))
    return "\n".join(lines)


def write_program() -> None:
    """Write t.c, which runs the cases that its arguments number."""
    text = PROLOGUE
    for case in range(2 * FUNCTIONS):
        text += (f"OPAQUE void case_{case} (void) {{ void *memory[3]; int blocks = 0;\n"
                 f"{body(SEED * 100003 + case // 2, case % 2 == 1)}\n"
                 "while (blocks) free (memory[--blocks]); }\n")
    names = ", ".join(f"case_{case}" for case in range(2 * FUNCTIONS))
    text += (f"void (*cases[]) (void) = {{ {names} }};\n"
             "int main (int argc, char **argv) { while (*++argv) cases[atoi (*argv)] (); }\n")
    Path("t.c").write_text(text)


@unittest.skipUnless(shutil.which("valgrind"), "valgrind is not installed")
class Generated(unittest.TestCase):
    expected: set[int]

    @classmethod
    def setUpClass(cls) -> None:
        write_program()
        subprocess.run([os.environ["PLAIN_CC"], "-O0", "-w", "t.c", "-o", "plain"], check=True)
        log = subprocess.run(["valgrind", "-q", "--error-limit=no", "./plain",
                              *map(str, range(2 * FUNCTIONS))],
                             check=True, capture_output=True, text=True).stderr
        cls.expected = {int(case) for case in re.findall(r"case_(\d+)", log)}

    def check(self, level: str) -> None:
        subprocess.run(["rezzan-gcc", "-fsanitize=memory", level, "-fchecking", "-w", "t.c",
                        "-o", "t"], check=True)
        reported = set()
        for case in range(2 * FUNCTIONS):
            errors = subprocess.run(["./t", str(case)], check=False, capture_output=True, text=True,
                                    env={"REZZAN_OPTIONS": "symbolize=0:malloc_context_size=0"}).stderr
            if errors:
                self.assertIn("use-of-uninitialized-value", errors, case)
                reported.add(case)
        self.assertEqual(reported, self.expected)

    def test_only_holes_are_errors(self) -> None:
        self.assertTrue(self.expected)
        self.assertTrue(all(case % 2 for case in self.expected))

    def test_unoptimized(self) -> None:
        self.check("-O0")

    def test_optimized(self) -> None:
        self.check("-O2")

    def test_most_optimized(self) -> None:
        self.check("-O3")
