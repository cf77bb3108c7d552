"""Seeded random functions get no report for the fields that they would reach
only on a path that is not taken, although the object ends before those."""

import os
import random
import subprocess
import unittest
from pathlib import Path

SEED = int(os.environ.get("TEST_SEED", "0"))
FUNCTIONS = int(os.environ.get("TEST_COUNT", "100"))
TYPES = ["char", "unsigned char", "short", "int", "long", "float", "double"]

DRIVER = r"""
int
main (void)
{
  for (unsigned i = 0; i < sizeof all / sizeof *all; i++)
    {
      static long out[64];
      void *p, *q;
      size_t size = all[i].size ();
      if (posix_memalign (&p, 64, size) || posix_memalign (&q, 64, size))
        abort ();
      printf ("f%u\n", i);
      fflush (stdout);
      all[i].run (memset (p, 0, size), memset (q, 0, size), out, 0);
    }
}

/* Return the length of the SIZE bytes at OBJECT, without trailing zeros.  */
size_t
extent (const char *object, size_t size)
{
  while (object[size - 1] == 0)
    size--;
  return size;
}
"""


def statement(rng, present, absent, kind):
    """Return a statement that uses fields in ABSENT only if K, or a field that
    holds 0 or 2, is 1.  KIND is the type of its results."""
    def field(names):
        return f"{rng.choice('ppq')}->{rng.choice(names)}"

    start = rng.randrange(len(present))
    run, near, beyond = present[start:start + 8], present[-2:], absent[:2]
    never = rng.choice(["k", f"{field(near)} == 1"])
    out = f"(({kind} *) out)"
    return rng.choice([
        f"sum += {field(near)} == 1 && {field(beyond)} == {rng.randrange(3)};",
        f"if ({field(near)} != 1 || {field(beyond)} != 2) sum++; else note ();",
        (f"if (p->{present[-1]} != q->{present[-1]} + 2 * k + 1) sum++;"
         f" else sum += p->{absent[0]} == q->{absent[0]};"),
        f"sum += {' && '.join(f'p->{name} == q->{name}' for name in run)};",
        f"sum += {' && '.join(f'p->{name} == 0' for name in rng.sample(run, len(run)))};",
        f"sum += {never} ? {field(beyond)} : {field(near)};",
        f"if ({never}) {field(beyond)} = 2; else {field(near)} = 2;",
        f"for (int i = 0; i < 9 + k; i++) if ({out}[i] == 99) {field(beyond)} += 2;",
        f"for (int i = 0; i < 9 + k; i++) sum += {out}[i] == 99 ? {field(absent)} : i;",
        f"for (int i = 0; i < k; i++) sum += {field(absent)};",
        " ".join(f"p->{name} = {rng.choice([0, 2])};" for name in run),
        " ".join(f"p->{name} = q->{name};" for name in run),
        " ".join(f"{out}[{n}] = p->{rng.choice(present[-3:])} + {n};"
                 for n in range(rng.choice([2, 4, 8]))),
        "sum += " + " | ".join(f"(long) p->{name} << {8 * n}" for n, name in enumerate(run)) + ";"])


def function(rng, number):
    """Return a structure, the size of its first fields, and a function on it."""
    usual = rng.choice(TYPES)
    bits = rng.choice([0, 0, 0.3, 1])
    names = [f"m{n}" for n in range(rng.randint(2, 12))]
    members = [f"unsigned {name} : {rng.choice([2, 3, 4, 8, 13])};" if rng.random() < bits
               else f"{rng.choice([usual] * 3 + TYPES[:4])} {name};" for name in names]
    cut = rng.randrange(1, len(names))
    body = "\n  ".join(statement(rng, names[:cut], names[cut:], usual)
                       for _ in range(rng.randint(1, 3)))
    struct = f"struct s{number}"
    return f"""
{struct} {{ {' '.join(members)} }} __attribute__ ((aligned ({rng.choice([1, 8, 16, 32])})));
static size_t size{number} (void)
{{ static const {struct} last = {{ .{names[cut - 1]} = -1 }};
  return extent ((const char *) &last, sizeof last); }}
static long f{number} (void *restrict a, void *restrict b, void *restrict out, int k)
{{ {struct} *p = a, *q = b; long sum = 0;
  {body}
  return sum; }}"""


def program(seed):
    rng = random.Random(seed)
    return "\n".join([
        *(f"#include <{name}.h>" for name in ["stdio", "stdlib", "string"]),
        "__attribute__ ((noipa)) size_t extent (const char *, size_t);",
        "__attribute__ ((noipa)) void note (void) {}",
        *(function(rng, n) for n in range(FUNCTIONS)),
        "struct { size_t (*size) (void); long (*run) (void *, void *, void *, int); } all[] = {",
        *(f"{{ size{n}, f{n} }}," for n in range(FUNCTIONS)), "};", DRIVER])


class ShortObjects(unittest.TestCase):
    def check(self, seed, *options):
        Path("t.c").write_text(program(SEED + seed), encoding="utf-8")
        subprocess.run(["rezzan-gcc", "-w", "-fchecking", *options, "t.c", "-o", "t"], check=True)
        run = subprocess.run(["./t"], check=False, capture_output=True, text=True)
        last = run.stdout.split()[-1]
        self.assertEqual((last, run.returncode), (f"f{FUNCTIONS - 1}", 0), run.stderr)

    def test_size(self):
        self.check(1, "-Os")

    def test_o2(self):
        self.check(2, "-O2")

    def test_fast(self):
        self.check(3, "-Ofast", "-march=native", "-fvect-cost-model=unlimited")
