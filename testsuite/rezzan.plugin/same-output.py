"""Seeded random programs with no bugs print what a plain build of them prints.

They mix the accesses and calls that the plugin pins, in every kind of memory.
"""

import os
import random
import shlex
import subprocess
import unittest
from pathlib import Path

FUNCTIONS = 14
ARRAYS = ["cleared", "filled", "heap", "global", "given", "dynamic"]

PROLOGUE = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct record { unsigned whole, bits : 9, parts[2]; } records[4];
unsigned global[16];
unsigned long hash;
__attribute__ ((noipa)) void mix (unsigned value) { hash = hash * 31 + value; }
static inline void move (void *to, const void *from, size_t size) { memmove (to, from, size); }
__attribute__ ((noinline)) static unsigned get (const unsigned *p, unsigned i) { return p[i]; }
static inline struct record changed (struct record r, unsigned x) { r.parts[x & 1] ^= x; return r; }
"""

FUNCTION = """
__attribute__ ((noipa)) void f{number} (unsigned *given, unsigned x, unsigned y)
{{
  unsigned cleared[16] = {{ 0 }}, filled[16] = {{ 1, 2, x }};
  unsigned *heap = calloc (16, 4), *dynamic = memset (__builtin_alloca (64), 1, 64);
  struct record one = {{ 1, 2, {{ x, 3 }} }}, some[4] = {{ {{ y }} }};
  char text[32] = "hello";
  {body}
  free (heap);
}}
"""

MAIN = """
int main (void)
{
  unsigned *given = calloc (16, 4);
  for (unsigned f = 0; f < sizeof all / sizeof *all; f++)
    {
      for (int round = 0; round < 40; round++)
        {
          for (int i = 0; i < 16; i++)
            mix (given[i] ^= rand ()), mix (global[i] += rand ());
          unsigned x = rand ();
          all[f] (given, x, rand ());
        }
      printf ("%lx\\n", hash);
    }
}
"""


def index(rng, limit):
    return rng.choice([str(rng.randrange(limit)), f"x % {limit}", f"y % {limit}"])


def record(rng):
    return rng.choice(["one", f"some[{index(rng, 4)}]", f"records[{index(rng, 4)}]"])


def place(rng):
    if rng.random() < 0.6:
        return f"{rng.choice(ARRAYS)}[{index(rng, 16)}]"
    return f"{record(rng)}.{rng.choice(['whole', 'bits', f'parts[{index(rng, 2)}]'])}"


def value(rng):
    return rng.choice([place(rng), f"{place(rng)} + {place(rng)}", "x", "0", "strlen (text)",
                       f"get ({rng.choice(ARRAYS)}, {index(rng, 16)})"])


def statement(rng, depth):
    to, source = rng.sample(ARRAYS, 2)
    start, size = f"{to} + {index(rng, 4)}", rng.choice(["2", "4", "8", "16", "24", "y % 33"])
    choices = [
        f"{place(rng)} = {value(rng)};",
        f"x += {value(rng)};",
        f"mix ({value(rng)});",
        f"memcpy ({start}, {source} + {index(rng, 4)}, {size});",
        f"{rng.choice(['move', '__builtin_memmove'])} ({start}, {rng.choice([to, source])}, {size});",
        f"memset ({start}, {rng.choice('0x')}, {size});",
        f"{record(rng)} = changed ({record(rng)}, x);",
        f'strncpy (text, "abcdef", {index(rng, 16)});',
        f"text[{index(rng, 16)}] = {rng.choice([0, 65])};",
        f"{{ unsigned w[8] = {{ {value(rng)} }}; w[y % 8] = x; move ({to}, w, {size}); }}",
        f"{{ unsigned *w = calloc (16, 4); w[x % 16] = y; memset (w, 0, {size}); mix (w[1]); free (w); }}",
        (f"for (unsigned i = 0; i < {rng.choice(['8', '16', 'y % 16'])}; i++)"
         f" {to}[i] = {source}[{rng.choice(['i', '15 - i', 'i / 2 * 2'])}] + {rng.choice('0x')};")]
    if depth:
        arms = " else ".join(f"{{ {statement(rng, depth - 1)} }}" for _ in range(2))
        choices += 2 * [f"if (({value(rng)}) & 1) {arms}"]
    return rng.choice(choices)


def program(seed):
    rng = random.Random(seed)
    parts = [PROLOGUE]
    for number in range(FUNCTIONS):
        lines = [statement(rng, 2) for _ in range(rng.randint(3, 10))]
        lines += [f"mix ({value(rng)});" for _ in range(4)]
        parts.append(FUNCTION.format(number=number, body="\n  ".join(lines)))
    names = ", ".join(f"f{number}" for number in range(FUNCTIONS))
    return "".join([*parts, f"void (*all[]) (unsigned *, unsigned, unsigned) = {{ {names} }};", MAIN])


def output(*command):
    subprocess.run([*command, "-w", "t.c", "-o", "t"], check=True)
    return subprocess.run(["./t"], check=True, stdout=subprocess.PIPE, text=True).stdout.split()


class SameOutput(unittest.TestCase):
    def compare(self, seed, *options):
        Path("t.c").write_text(program(seed))
        expected = output(*shlex.split(os.environ["PLAIN_CC"]))
        self.assertEqual(len(set(expected)), FUNCTIONS)
        self.assertEqual(output("rezzan-gcc", "-fchecking", *options), expected)

    def test_o1(self):
        self.compare(1, "-O1")

    def test_o2_fortified(self):
        self.compare(2, "-O2", "-D_FORTIFY_SOURCE=2")

    def test_o3_native(self):
        self.compare(3, "-O3", "-march=native")

    def test_os_lto(self):
        self.compare(4, "-Os", "-flto")
