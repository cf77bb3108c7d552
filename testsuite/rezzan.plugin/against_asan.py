"""Seeded random functions are judged by ReZZan and by AddressSanitizer.

Each function has a faulty form, with one access out of bounds, and a correct
form.  Where ASan reports, so must ReZZan, at ASan's line.  ASan's own line can
be a victim of the optimizers, so the line that it names at -O0 is good too.

For a longer search, run this file with a level and a range of seeds.
"""

import random
import re
import subprocess
import sys
import unittest
from dataclasses import dataclass
from pathlib import Path

FUNCTIONS = 50
SIZES = {"char": 1, "short": 2, "int": 4, "long": 8}

PROLOGUE = """\
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#define OPAQUE __attribute__ ((noipa))
OPAQUE void show (long value) { }
OPAQUE void other (long value) { }
OPAQUE void *hide (void *p) { return p; }
long source[256];
"""

DRIVER = """
int main (void)
{
  for (unsigned f = 0; f < sizeof all / sizeof *all; f++)
    {
      int status;
      fprintf (stderr, "\\nFUNCTION\\n");
      if (fork () == 0)
        {
          all[f] (1, hide (source));
          _exit (0);
        }
      wait (&status);
    }
}
"""


@dataclass
class Array:
    """The array `a' of a function, which is used as if it had REACH elements."""

    element: str
    length: int
    reach: int
    constant: bool = False


def storage(rng, array):
    """Return the lines that make ARRAY, and those that end its life."""
    kind, count = array.element, array.length
    size = count * SIZES[kind]
    clear = f"memset (a, 1, {size});"
    values = ", ".join(str(n % 7 + 1) for n in range(count))
    if array.constant and rng.random() < 0.15:
        return [f"static const {kind} a[] = {{ {values} }};"], []
    return rng.choice([
        ([f"{kind} *a = malloc ({size});", clear], ["free (a);"]),
        ([f"{kind} *a = calloc ({size}, 1);"], ["free (a);"]),
        ([f"{kind} *a = calloc ({size}, 1);"], []),
        ([f"{kind} *a = hide (calloc ({size}, 1));"], ["free (a);"]),
        ([f"{kind} *a = hide (calloc ({size}, 1));"], []),
        ([f"{kind} *a = alloca ({size});", clear], []),
        ([f"{kind} a[{count} * one];", clear], []),
        ([f"{kind} a[{count}] = {{ 0 }};"], []),
        ([f"{kind} a[{count}];", clear, "hide (a);"], []),
        ([f"static {kind} a[{count}];", "hide (a);"], []),
    ])


def writes(rng, array):
    """Return lines that write to ARRAY."""
    kind, reach = array.element, array.reach
    bound = rng.choice([f"{reach}", f"{reach}", f"{reach} * one"])
    size = f"{bound} * sizeof *a"
    loop = f"for (int i = 0; i < {bound}; i++)"
    last = f"a[{bound} - 1]"
    tail = range(max(reach - 4, 0), reach)
    fields = " ".join(f"{kind} f{n};" for n in range(reach))
    return rng.choice([
        [loop, "  a[i] = in[i];"],
        [loop, "  a[i] = i;"],
        [loop, "  a[i] = 0;"],
        [loop, "  a[i] += one;"],
        [loop, f"  a[i] = (({kind} *) in)[i];"],
        [f"for (int i = {bound}; i-- > 0;)", "  a[i] = one;"],
        [f"for (int i = 0; i < {bound} / 2; i++) {{", "  a[2 * i] = one;", "  a[2 * i + 1] = 2;", "}"],
        [f"memcpy (a, in, {size});"],
        [f"memmove (a, in, {size});"],
        [f"memset (a, one, {size});"],
        [f"strncpy ((char *) a, (char *) in, {size});"],
        [f"{last} = one;"],
        [f"a[{n}] = {n};" for n in tail],
        [f"a[{n}] = in[{n}] + one;" for n in tail],
        [f"struct s {{ {fields} }} *s = (void *) a;", *(f"s->f{n} = 0;" for n in tail)],
        [f"struct s {{ {fields} }};", "*(struct s *) a = *(struct s *) in;"],
        *([f"if ({test}) {{", f"  {first} (1);", f"  {use}", "} else {", f"  {second} (2);", f"  {use}", "}"]
          for test, first, second in [("one", "show", "other"), ("!one", "other", "show")]
          for use in [f"{last} = 3;", f"memset (a, 0, {size});"]),
    ])


def reads(rng, array):
    """Return lines that read ARRAY, and perhaps add to `sum'."""
    kind, reach = array.element, array.reach
    bound = rng.choice([f"{reach}", f"{reach}", f"{reach} * one"])
    loop = f"for (int i = 0; i < {bound}; i++)"
    last = f"a[{bound} - 1]"
    fields = " ".join(f"{kind} f{n};" for n in range(reach))
    tail = range(max(reach - 4, 0), reach)
    record = f"struct s {{ {fields} }} s, *to = &s;"
    return rng.choice([
        [loop, "  sum += a[i];"],
        [loop, "  sum = a[i];"],
        [loop, "  if (a[i] == 77)", "    break;", "  else", "    sum++;"],
        [f"{kind} copy[{reach}];", loop, "  copy[i] = a[i];", "sum += copy[0];"],
        [f"{kind} copy[{reach}];", f"memcpy (copy, a, {bound} * sizeof *a);", "sum += copy[0];"],
        [f"{kind} *copy = malloc ({reach} * sizeof *a);", loop, "  copy[i] = a[i] + 1;",
         "sum += copy[0];", "free (copy);"],
        [record, "memcpy (to, a, sizeof s);", "sum += s.f0;"],
        [record, "*to = *(struct s *) a;", "sum += s.f0;"],
        [record, "to->f0 = a[0];", *(f"to->f{n} = a[{n}] + 1;" for n in tail), "sum += s.f0;"],
        [record, "to->f0 = one;", f"to->f1 = !memchr (a, 77, {bound} * sizeof *a);", "sum += s.f0;"],
        [f"sum += a[{n}];" for n in tail],
        [f"in[{n}] = a[{n}];" for n in tail],
        [f"sum += {last};"],
        [f"sum += (char) {last};"],
        [f"sum += !memcmp (a, in, {bound} * sizeof *a);"],
        *([f"if ({test}) {{", f"  {call} (1);", f"  sum += {last};", "} else {", "  other (2);",
           f"  sum += {last};", "}"] for test in ["one", "!one"] for call in ["show", "other"]),
        *([f"if ({test})", f"  show ({last} + 1);", "else", f"  other ({last} * 3);"]
          for test in ["one", "!one"]),
        ["if (!one)", f"  show ({last} + 1), sum = {last};", f"sum += {last};"],
    ])


def function(seed, name, faulty):
    """Return the lines of the function NAME."""
    rng = random.Random(seed)
    element = rng.choice(list(SIZES))
    length = rng.choice([2, 3, 4, 6, 7, 8, 12, 15, 16, 32, 63])
    excess = rng.choice([1, 1, 2, min(length, 16 // SIZES[element])])
    array = Array(element, length, length + excess * faulty, rng.random() < 0.55)
    start, end = storage(rng, array)
    body = (reads if array.constant else writes)(rng, array)
    use = rng.choice([[], ["sum += a[0];"], ["show (a[0]);"], ["hide ((void *) a);"]])
    if array.reach > length and end and rng.random() < 0.15:
        array.reach = length
        body, use, end = [*end, *(reads if array.constant else writes)(rng, array)], [], []
    return [f"OPAQUE long {name} (int one, long *in) {{", "long sum = 0;",
            *start, *body, *use, *end, "return sum;", "}"]


def program(seed):
    """Return a program whose functions are in turn faulty and correct."""
    lines = [line for n in range(2 * FUNCTIONS)
             for line in function(f"{seed} {n // 2}", f"f{n}", n % 2 == 0)]
    names = ", ".join(f"f{n}" for n in range(2 * FUNCTIONS))
    return PROLOGUE + "\n".join(lines) + f"\nlong (*all[]) (int, long *) = {{ {names} }};" + DRIVER


def reported_lines(*compiler):
    """Build and run t.c.  Return for each function None, or the line of its
    report: that of the innermost frame in t.c."""
    subprocess.run([*compiler, "-g", "-w", "-no-pie", "-fno-strict-aliasing", "t.c", "-o", "t"], check=True)
    options = "symbolize=0:detect_leaks=0"
    run = subprocess.run(["./t"], check=True, capture_output=True, text=True,
                         env={"ASAN_OPTIONS": options, "REZZAN_OPTIONS": options})
    stacks = [re.findall(r"#\d+ 0x(\w+)", re.split(r"(?s)(#0 .*?\n\n)", text + "#0 \n\n")[1])
              if "ERROR: " in text else None for text in run.stderr.split("\nFUNCTION\n")[1:]]
    addresses = sorted({address for stack in stacks for address in stack or []})
    places = subprocess.run(["addr2line", "-e", "t"], input="\n".join(addresses), check=True,
                            capture_output=True, text=True).stdout.splitlines()
    lines = {address: int(match[1]) for address, place in zip(addresses, places)
             if (match := re.search(r"/t\.c:(\d+)", place))}
    return [stack and next((lines[a] for a in stack if a in lines), -1) for stack in stacks]


def judge(levels, seed):
    """Return for each of LEVELS how many reports ASan makes, and the list of
    ReZZan's failings."""
    Path("t.c").write_text(program(seed))
    truth = reported_lines("gcc", "-fsanitize=address", "-O0")
    results = {}
    for level in levels:
        asan = reported_lines("gcc", "-fsanitize=address", level)
        ours = reported_lines("rezzan-gcc", "-fchecking", level)
        failings = []
        for n, (true, theirs, line) in enumerate(zip(truth, asan, ours, strict=True)):
            if line and n % 2:
                failings.append(f"false: f{n} at {line}")
            elif theirs and not line:
                failings.append(f"missed: f{n} at {theirs}")
            elif theirs and line not in (theirs, true):
                failings.append(f"line: f{n} at {line}, not {theirs}")
        results[level] = sum(map(bool, asan)), failings
    return results


class AgainstAsan(unittest.TestCase):
    def compare(self, levels, seed):
        for level, (reports, failings) in judge(levels, seed).items():
            self.assertGreater(reports, FUNCTIONS // 2, level)
            self.assertEqual(failings, [], level)

    def test_o1_o2(self):
        self.compare(["-O1", "-O2"], 1)

    def test_o3_os(self):
        self.compare(["-O3", "-Os"], 2)


if __name__ == "__main__":
    for number in range(int(sys.argv[2]), int(sys.argv[3])):
        for result in judge(sys.argv[1].split(), number).items():
            print(number, *result, flush=True)
