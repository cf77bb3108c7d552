"""Seeded random accesses, through every kind of address and under each model
of code, compile, compute what they do without checks, and are still checked."""

import os
import random
import resource
import subprocess
import unittest
from pathlib import Path

SEED = int(os.environ.get("TEST_SEED", "0"))
FUNCTIONS = int(os.environ.get("TEST_COUNT", "24"))
TLS_MODELS = ["global-dynamic", "local-dynamic", "initial-exec", "local-exec"]

# Each variable, and what precedes its type.
VARIABLES = {"plain": "", "hidden": '__attribute__ ((visibility ("hidden")))',
             "weak": "__attribute__ ((weak))", "thread": "__thread",
             **{model.replace("-", "_"): f'__thread __attribute__ ((tls_model ("{model}")))'
                for model in TLS_MODELS}}
OBJECTS = [*VARIABLES, "own", "own_thread", "local", "(*p)", "p[1]",
           "(*(k & 1 ? &thread : &plain))"]
MEMBERS = ["a", "b", "c[3]", "c[k & 7]", "d[k & 3]", "e", "bits", "inner.x", "wide"]
FAR = [2**31 - 4, 2**31, 2**32 + 3, 2**47, 2**60, 2**63 - 5, 2**63 - 1, 2**63, 2**64 - 2**31 - 1]

PROLOGUE = """
struct s { long a; int b; char c[9]; short d[4]; double e; unsigned bits : 11;
           struct __attribute__ ((packed)) { char pad; int x; } inner; __int128 wide; };
void note (void *);
"""

MAIN = r"""
#include <stdio.h>
#include <stdlib.h>
void note (void *p) { __asm__ volatile ("" : : "r" (p) : "memory"); }
extern unsigned long (*all[]) (struct s *, long, int);
int overflow (int which, long k);
int
main (int argc, char **argv)
{
  struct s *p = calloc (2, sizeof *p);
  if (argc > 1)
    return overflow (atoi (argv[1]), sizeof *p);
  for (int i = 0; all[i]; i++)
    printf ("%lu\n", all[i] (p, i, 0));
}
"""


def unreached(rng):
    """Return an access to an address that need only compile."""
    kind = rng.choice(["char", "int", "long"])
    far = f"{rng.choice(FAR)}ul"
    # GCC itself cannot go that far from a thread-local variable.
    base = f"(char *) &{rng.choice(['plain', 'hidden', 'weak', 'own', 'local', '*p'])}"
    return rng.choice([
        f"*({kind} *) ({base} + {far})", f"*({kind} *) ({base} + k + {far})",
        f"((struct s *) ({base} + {far}))->{rng.choice(MEMBERS)}",
        f"*({kind} *) {far}", f"*({kind} *) {rng.randrange(4096, 2**31)}",
        f"*({kind} __seg_gs *) (k + {far})", f"*({kind} __seg_fs *) 16",
        f"*({kind} *) note", f"*({kind} *) &&end",
        f"*({kind} *) ((char *) __builtin_thread_pointer () + k)"])


def statement(rng, favourite):
    def place():
        return rng.choice([favourite, favourite, rng.choice(OBJECTS)])

    member = f"{place()}.{rng.choice(MEMBERS)}"
    return rng.choice([
        f"sum += (long) {member};", f"sum += (long) {member};", f"{member} = sum & 63;",
        f"if ({member} > k) note (&local);", f"{place()} = {place()};",
        f"for (long i = 0; i < (k & 7); i++) sum += {place()}.c[i];",
        f"sum += __atomic_add_fetch (&{place()}.b, 1, __ATOMIC_RELAXED);",
        f"__builtin_memset ({place()}.c, 1, 9);", 'sum += "literal"[k & 7];',
        f"if (never == {rng.randrange(1, 9)}) sum += {unreached(rng)};",
        f"if (never == {rng.randrange(1, 9)}) {unreached(rng)} = 0;"])


def function(rng, number):
    favourite = rng.choice(OBJECTS)
    body = "\n  ".join(statement(rng, favourite) for _ in range(rng.randint(2, 8)))
    return (f"static unsigned long\nf{number} (struct s *p, long k, int never)\n"
            f"{{ struct s local = {{ 0 }}; unsigned long sum = k;\n  {body}\n"
            f" end: return sum; }}\n")


def write_program(seed):
    rng = random.Random(seed)
    Path("t.c").write_text("\n".join([
        PROLOGUE, *(f"extern {how} struct s {name};" for name, how in VARIABLES.items()),
        "static struct s own; static __thread struct s own_thread;",
        *(function(rng, n) for n in range(FUNCTIONS)),
        "unsigned long (*all[]) (struct s *, long, int) = {",
        *(f"f{n}," for n in range(FUNCTIONS)), "0 };",
        "int overflow (int which, long k) { switch (which) {",
        *(f"case {n}: return ((char *) &{name})[k];" for n, name in enumerate(VARIABLES)),
        "} return 0; }"]), encoding="utf-8")
    Path("main.c").write_text("\n".join([
        PROLOGUE, *(f"{how} struct s {name};" for name, how in VARIABLES.items()), MAIN]),
        encoding="utf-8")


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


def build_and_run(compiler, options):
    subprocess.run([compiler, "-w", "-fchecking", "-fno-strict-aliasing", *options.split(),
                    "t.c", "main.c", "-o", "t"], check=True, preexec_fn=limit_memory)
    return subprocess.run(["./t"], check=True, capture_output=True, text=True).stdout


class Addresses(unittest.TestCase):
    def check(self, seed, options):
        write_program(SEED + seed)
        expected = build_and_run(os.environ["PLAIN_CC"], options)
        self.assertEqual(build_and_run("rezzan-gcc", options), expected)
        for number, name in enumerate(VARIABLES):
            run = subprocess.run(["./t", str(number)], check=False, capture_output=True,
                                 text=True, env={"REZZAN_OPTIONS": "symbolize=0"})
            self.assertIn("global-buffer-overflow", run.stderr, name)

    def test_pie(self):
        self.check(1, "-O2 -fPIE -pie")

    def test_fixed(self):
        self.check(2, "-O3 -fno-pie -no-pie -fnon-call-exceptions -fexceptions")

    def test_pic_with_descriptors(self):
        self.check(3, "-O2 -fPIC -fno-plt -mtls-dialect=gnu2")

    def test_large(self):
        # GCC itself has no dynamic model of TLS for this.
        self.check(4, "-Os -fno-pie -no-pie -mcmodel=large -Dtls_model(model)=unused")

    def test_large_pic(self):
        self.check(5, "-O1 -fPIC -mcmodel=large")

    def test_medium_intel(self):
        self.check(6, "-O2 -fno-pie -no-pie -mcmodel=medium -mlarge-data-threshold=8 -masm=intel")

    def test_unoptimized_intel(self):
        self.check(7, "-O0 -fPIC -masm=intel")
