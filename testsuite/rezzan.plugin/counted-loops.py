"""Seeded random counted loops and nests get a report exactly when they stray, and
the same one as with no scan beforehand."""

import os
import random
import re
import subprocess
import unittest
from pathlib import Path

SEED = int(os.environ.get("TEST_SEED", "0"))
LOOPS = int(os.environ.get("TEST_COUNT", "50"))
TYPES = {"unsigned char": 1, "short": 2, "int": 4, "long": 8}
FLAWS = ["none", "none", "end", "start", "freed", "hole"]

DRIVER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <rezzan.h>

typedef long loop (void *, long, long, long);
loop %s;
enum { none, end, start, freed, hole };
const struct { loop *run; long n, m, pitch, first, size, lack, hole, flaw, fill; }
  cases[] = { %s };

int
main (void)
{
  for (__auto_type c = cases; c < (&cases)[1]; c++)
    {
      if (fork () == 0)
        {
          long lack = c->flaw == end || c->flaw == start ? c->lack : 0;
          char *block = memset (malloc (c->size - lack), c->fill, c->size - lack);
          if (c->flaw == freed)
            free (block);
          if (c->flaw == hole)
            rezzan_poison (block + c->hole, 8);
          block += c->first - (c->flaw == start ? lack : 0);
          fprintf (stderr, "sum %%ld\n", c->run (block, c->n, c->m, c->pitch));
          _exit (0);
        }
      wait (NULL);
      fputs ("NEXT\n", stderr);
    }
}
"""


def header(rng, name, count):
    """Return a loop in which NAME takes each value below COUNT."""
    kind = rng.choice(["int", "long", "unsigned", "unsigned long"])
    return rng.choice([f"for ({kind} {name} = 0; {name} < {count}; {name}++)",
                       f"for ({kind} {name} = 0; {name} != {count}; {name}++)",
                       f"for ({kind} {name} = {count}; {name}-- > 0;)"])


class Loop:
    """A function that touches p[step * i + pitch * j + offset], for each offset."""

    def __init__(self, rng, name):
        self.name, self.nested = name, rng.random() < 0.5
        kind = rng.choice(list(TYPES))
        self.element = TYPES[kind]
        self.step = rng.choice([1, 1, 1, 2, -1, -2])
        self.offsets = [0, *rng.sample([-90, -3, -1, 1, 2, 5, 70], rng.randint(0, 2))]
        row = " + pitch * (long) j" * self.nested
        body = "".join(
            rng.choice(["sum = sum * 3 + {};\n", "{} = sum++;\n"]).format(
                f"p[{self.step} * (long) i{row} + {offset}]")
            for offset in self.offsets)
        # The cases break this promise.
        promise = rng.choice(["", "", "if (n > 40 || m > 20) __builtin_unreachable ();"])
        self.text = (f"long {name} ({kind} *p, long n, long m, long pitch)\n"
                     f"{{ unsigned long sum = 1; {promise} {header(rng, 'j', 'm') * self.nested}\n"
                     f"{header(rng, 'i', 'n')} {{ {body} }} return sum; }}\n")

    def case(self, rng):
        """Return an entry for the driver's table, and whether it is an error."""
        n = rng.choice([1, 3, 31, 32, 33, 64, 700])
        m = rng.choice([1, 2, 12, 40]) if self.nested else 1
        pitch = rng.choice([0, 1, n, 2 * n + 3, 2 * n + 200]) * rng.choice([1, -1])
        touched = {(self.step * i + pitch * j + offset) * self.element
                   for i in range(n) for j in range(m) for offset in self.offsets}
        first = -min(touched)
        size = max(touched) + first + self.element
        hole = rng.randrange(size) // 8 * 8
        flaw = rng.choice(FLAWS) if size > hole + 8 else "none"
        bad = flaw != "none" and (flaw != "hole"
                                  or any(0 <= at + first - hole < 8 for at in touched))
        fields = [self.name, n, m, pitch, first, size, rng.choice([1, self.element]),
                  hole, flaw, rng.choice([0, 0xF7])]
        return f"{{ {', '.join(map(str, fields))} }}", bad


class CountedLoops(unittest.TestCase):
    def outcomes(self, *options):
        """Return what each case says, less the addresses of code."""
        subprocess.run(["rezzan-gcc", "-fchecking", *options, "loops.c", "driver.o", "-o", "t"],
                       check=True)
        run = subprocess.run(["./t"], check=True, capture_output=True, text=True,
                             env={"REZZAN_OPTIONS": "symbolize=0"})
        return [re.findall(r"sum \S+|Sanitizer: \S+ on address \S+|\S+ of size \d+", text)
                for text in run.stderr.split("NEXT\n")[:-1]]

    def check(self, seed, *options):
        rng = random.Random(SEED + seed)
        loops = [Loop(rng, f"f{number}") for number in range(LOOPS)]
        entries, errors = zip(*(loop.case(rng) for loop in loops for _ in range(8)), strict=True)
        Path("loops.c").write_text("".join(loop.text for loop in loops), encoding="utf-8")
        Path("driver.c").write_text(
            DRIVER % (", ".join(loop.name for loop in loops), ",\n".join(entries)),
            encoding="utf-8")
        subprocess.run(["rezzan-gcc", "-w", "-c", "driver.c"], check=True)

        expected = self.outcomes(*options, "-fplugin-arg-rezzan-prune=0")
        found = self.outcomes(*options, "-save-temps")
        self.assertGreater(Path("t-loops.s").read_text(encoding="utf-8").count("scan_loop"),
                           LOOPS // 2)
        for entry, bad, wanted, got in zip(entries, errors, expected, found, strict=True):
            self.assertEqual(got, wanted, entry)
            self.assertEqual(not got[0].startswith("sum"), bad, entry)

    def test_scalar(self):
        self.check(1, "-O2")

    def test_intel_syntax_and_trapping_overflow(self):
        self.check(2, "-O2", "-g", "-masm=intel", "-ftrapv", "-fPIC")
