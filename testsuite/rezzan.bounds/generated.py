"""Random structures and accesses get a report just when they leave a member."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import random
import subprocess
import unittest
from dataclasses import dataclass

SEED = int(os.environ.get("TEST_SEED", "1"))
COUNT = int(os.environ.get("TEST_COUNT", "40"))
SCALARS = ("char", "short", "int", "long", "double")

# Statements that touch element `n' of the array A, whose elements have the type T.
ONE_ELEMENT = (
    "A[n] = 1;",
    "sink = A[n];",
    "*(A + n) += 1;",
    "T *p = A; p[n] = 1;",
    "T *p = &A[1]; p[n - 1] = 1;",
    "T *p = A - 1; sink = p[n + 1];",
    "T *end = A + COUNT; sink = end[n - COUNT];",
    "T *p = A; p += n; *p = 1;",
    "T *p = input (1) ? A : (T *) spare; p[n] = 1;",
    "T *p = A; for (long i = 0; i != n; i += n < 0 ? -1 : 1) p += n < 0 ? -1 : 1; *p = 1;",
    "T value = 1; memcpy (&A[n], &value, sizeof value);",
    "memmove (spare, A + n, input (sizeof (T)));",
)
# Those that touch all from the first element up to that one, or from the last down.
UPWARD = (
    "for (long i = 0; i <= n; i++) A[i] = i;",
    "for (T *p = A; p <= A + n; p++) sink = *p;",
    "T *p = A; do *p++ = 1; while (n--);",
    "long sum = 0; for (int i = 0; i <= n; i++) sum += A[i]; sink = sum;",
    "memset (A, 1, (n + 1) * sizeof (T));",
    "sink = memcmp (spare, A, (n + 1) * sizeof (T));",
)
DOWNWARD = (
    "for (long i = COUNT - 1; i >= n; i--) A[i] = 1;",
    "T *p = A + COUNT; while (p > A + n) sink = *--p;",
)


@dataclass
class Array:
    """A member array, and how a structure's own members lead to it."""

    path: str
    name: str
    element: str
    count: int
    # Nothing follows it in that structure.
    trailing: bool


class Program:
    """The text of a test, whose every case says what it expects."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = ['#include "expect.aux.h"', "static long spare[64];"]
        self.names = 0

    def name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def structure(self, depth):
        """Declare a structure with at least one array.  Return its type and arrays."""
        members, arrays = [], []
        kinds = self.random.choices("saarn" if depth else "saa", k=self.random.randint(1, 4))
        for kind in self.random.sample([*kinds, "a"], len(kinds) + 1):
            for array in arrays:
                array.trailing = False
            name, scalar = self.name("m"), self.random.choice(SCALARS)
            count = self.random.randint(2, 9)
            if kind == "s":
                members.append(f"{scalar} {name};")
            elif kind == "a":
                members.append(f"{scalar} {name}[{count}];")
                arrays.append(Array(name, name, scalar, count, True))
            else:
                inner, held = self.structure(depth - 1)
                members.append(f"{inner} {name}{'[3]' if kind == 'r' else ''};")
                index = self.random.choice(("[1]", "[input (1)]")) if kind == "r" else ""
                for array in held:
                    array.path = f"{name}{index}.{array.path}"
                    array.trailing &= kind == "n"
                arrays += held
        packed = self.random.choice(("", "", "", "__attribute__ ((packed)) "))
        tag = self.name("s")
        self.lines.append(f"struct {packed}{tag} {{ {' '.join(members)} }};")
        return f"struct {tag}", arrays

    def case(self):
        """Define a function that makes one kind of access, and return its name."""
        inner, arrays = self.structure(2)
        array, function = self.random.choice(arrays), self.name("case")

        # The room around the structure keeps each error within the object.  It is hidden
        # from the compiler for a trailing array, which may then use it.
        box = f"struct box_{function}"
        self.lines.append(f"{box} {{ long before[4]; {inner} s; long after[4]; }};")
        setup = self.random.choice(
            (f"{box} b = {{ 0 }};", f"static {box} b;", f"{box} *h = calloc (1, sizeof *h);")
        )
        whole = "h->s" if "*h" in setup else "b.s"
        open_ended = False
        if self.random.random() < 0.5:
            setup += f" {inner} *s = hide (&{whole});"
            whole, open_ended = "(*s)", array.trailing

        access = self.random.choice(ONE_ELEMENT + UPWARD + DOWNWARD)
        upward = access in UPWARD or (access in ONE_ELEMENT and self.random.random() < 0.5)
        beyond = self.random.randint(0, 2)
        good, bad = (array.count - 1, array.count + beyond) if upward else (0, -1 - beyond)
        access = access.replace("COUNT", str(array.count)).replace("A", f"{whole}.{array.path}")
        if upward and open_ended:
            check = f"PASSES (long n = input ({bad}); {access});"
        else:
            check = f'LIMIT ("{array.name}", {good}, {bad}, {access});'
        self.lines += [
            f"__attribute__ ((noipa)) static void {function} (void)",
            f"{{ typedef {array.element} T __attribute__ ((aligned (1))); {setup}",
            f"  {check} {'free (h);' if '*h' in setup else ''} }}",
        ]
        return function

    def text(self, count):
        calls = " ".join(f"{self.case()} ();" for _ in range(count))
        return "\n".join([*self.lines, f"int main (void) {{ {calls} return failures; }}\n"])


class Generated(unittest.TestCase):
    def check(self, seed, *flags):
        text = Program(seed).text(COUNT)
        with open("t.c", "w", encoding="utf-8") as file:
            file.write(text)
        folders = os.environ["srcdir"], f"{os.environ['top_srcdir']}/testsuite/include"
        command = ["rezzan-gcc", "-fplugin-arg-rezzan-bounds=1", "-fchecking", "-w", *flags]
        subprocess.run([*command, *(f"-I{folder}" for folder in folders), "t.c", "-o", "t"], check=True)
        result = subprocess.run(["./t"], capture_output=True, text=True, check=False)
        lines = text.splitlines()
        wrong = [f"{line}: {lines[int(line.split()[1][:-1]) - 1]}" for line in result.stdout.splitlines()]
        self.assertEqual(wrong, [])
        self.assertEqual(result.returncode, 0, result.stderr[-2000:])
        self.assertIn("intra-object-overflow", result.stderr)

    def test_unoptimized(self):
        self.check(SEED, "-O0")

    def test_optimized(self):
        self.check(SEED + 1000, "-O2", "-g")

    def test_c_plus_plus(self):
        self.check(SEED + 2000, "-O3", "-xc++", "-fpermissive", "-fno-exceptions")
