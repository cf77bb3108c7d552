"""No index escapes its check because GCC assumes that it is in range.

Seeded random expressions, over values that break the language's promises,
index a table.  With prune=0 every such access is checked, and pruning must
not change a verdict.
"""

import random
import subprocess
import unittest
from pathlib import Path

FUNCTIONS = 150
LENGTHS = [2, 4, 8, 16, 32, 33, 64, 128, 256]

PROLOGUE = """\
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#define OPAQUE __attribute__ ((noipa))
#define ASSUME(c) ((c) ? (void) 0 : __builtin_unreachable ())
OPAQUE void show (char element) { }
struct input { _Bool b; unsigned char c; signed char s; unsigned f : 3; int i; unsigned u; };
static __attribute__ ((noinline)) unsigned small (unsigned x) { ASSUME (x < 8); return x; }
static __attribute__ ((noinline)) _Bool flag (struct input *in) { return in->b; }
"""

DRIVER = """
int main (void)
{
  static const int numbers[] = { 0, 0, 1, 2, 3, 4, 7, 8, 9, 16, 32, 33, 64, 128, 255, -1, -2, 0x7fffffff };
#define ANY numbers[rand () % (sizeof numbers / sizeof *numbers)]
  for (unsigned f = 0; f < sizeof all / sizeof *all; f++)
    for (int round = 0; round < 6; round++)
      {
        struct input in = { 0, ANY, ANY, ANY, ANY, ANY };
        int status;
        memset (&in.b, rand () % 5, 1);
        if (fork () == 0)
          {
            all[f] (&in);
            _exit (0);
          }
        wait (&status);
        fprintf (stderr, "END\\n");
      }
}
"""


def expression(rng, depth):
    if depth == 0:
        return rng.choice(["in->b", "in->b", "in->c", "in->s", "in->f", "in->i", "in->u", "flag (in)",
                           "small (in->u)", "__builtin_ctz (in->u)"])
    a, b = (expression(rng, rng.randrange(depth)) for _ in "ab")
    n, bits = rng.choice(LENGTHS), rng.randint(1, 3)
    return "(" + rng.choice([
        f"{a} + {b}", f"{a} + {bits}", f"{a} - {bits}", f"{a} * {bits}", f"{a} & {n - 1}", f"{a} % {n}",
        f"{a} / {n}", f"{a} >> {bits}", f"{a} << {bits}", f"{a} ^ {b}", f"{a} | {b}", f"{a} < {b}",
        f"(unsigned) {a} >> {29 + bits - 1}", f"abs ({a}) % {n}", f"(unsigned char) {a}",
        f"{a} < {n} ? {a} : {n - 1}", f"in->u & 1 ? {a} : {b}",
        f"ASSUME ((unsigned) {a} < {n}), {a}", f"ASSUME ({a} >= 0), {a} % {n}",
    ]) + ")"


def function(rng, number):
    """Return a table, and a function that reads it."""
    length = rng.choice(LENGTHS)
    limit = length + rng.choice([-1, 0, 0, 0, 1])
    value, step = expression(rng, rng.randint(0, 2)), rng.choice([1, 1, 2, 3])
    control = rng.choice([
        f"int i = {value};", f"int i = {value};", f"long i = {value};",
        f"unsigned i = {value}; ASSUME (i < {length});",
        f"int i = {value}; ASSUME (i >= 0); if (i < {limit})",
        f"int i = {value}; if (i < {limit})",
        f"unsigned i = {value}; if (i < {limit})",
        f"for (int i = 0; i < {limit}; i += {step})",
        f"for (long i = {limit} - 1; i >= {rng.choice([0, 0, -1])}; i -= {step})",
        f"for (unsigned i = {value} & 3; i <= {limit}; i += {step})",
        f"for (int i = 0, n = {value} % 300; i < n; i++)",
    ])
    return (f"char t{number}[{length}] = {{ 1 }};\n"
            f"OPAQUE void f{number} (struct input *in) {{ {control} show (t{number}[i]); }}")


def program(seed):
    rng = random.Random(seed)
    names = ", ".join(f"f{n}" for n in range(FUNCTIONS))
    return "\n".join([
        PROLOGUE,
        *(function(rng, n) for n in range(FUNCTIONS)),
        f"void (*all[]) (struct input *) = {{ {names} }};", DRIVER])


def verdicts(level, prune):
    """Return whether each run of t.c reports an overflow, and the number of its probes."""
    subprocess.run(["rezzan-gcc", level, "-w", "-fchecking", "t.c", "-o", "t", "-save-temps",
                    f"-fplugin-arg-rezzan-prune={prune}"], check=True)
    run = subprocess.run(["./t"], check=True, capture_output=True, text=True,
                         env={"REZZAN_OPTIONS": "symbolize=0"})
    reports = ["global-buffer-overflow" in text for text in run.stderr.split("END\n")]
    return reports, Path("t.s").read_text().count("cmpb $0xf7")


class Assumptions(unittest.TestCase):
    def compare(self, level, seed):
        Path("t.c").write_text(program(seed))
        pruned, pruned_probes = verdicts(level, 1)
        whole, whole_probes = verdicts(level, 0)
        self.assertEqual({f"f{n // 6}" for n, pair in enumerate(zip(pruned, whole, strict=True))
                          if pair[0] != pair[1]}, set())
        self.assertGreater(min(whole.count(True), whole.count(False)), 30)
        self.assertLess(pruned_probes, whole_probes * 0.9)

    def test_o1(self):
        self.compare("-O1", 1)

    def test_o2(self):
        self.compare("-O2", 2)
