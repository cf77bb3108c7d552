"""Seeded random loops over objects of exact size get no report once vectorized,
and do get one if the first or last element that they read is missing."""

import os
import random
import subprocess
import unittest
from pathlib import Path

SEED = int(os.environ.get("TEST_SEED", "0"))
LOOPS = int(os.environ.get("TEST_COUNT", "40"))
TYPES = {"signed char": 1, "unsigned char": 1, "short": 2, "int": 4, "long": 8,
         "float": 4, "double": 8}

DRIVER = r"""
/* Run CASE on a block that lacks FRONT bytes at its start and BACK at its end.
   Return whether that is reported.  */
static int
reported (const struct loop *c, int front, int back)
{
  static double out[4096];
  int status, end[2];
  char text[256] = "";
  if (pipe (end) != 0)
    abort ();
  if (fork () == 0)
    {
      void *block;
      dup2 (end[1], 2);
      if (posix_memalign (&block, 64, c->size - front - back) != 0)
        abort ();
      memset (block, 1, c->size - front - back);
      c->run (out, (char *) block - front, c->count);
      _exit (0);
    }
  close (end[1]);
  FILE *stream = fdopen (end[0], "r");
  int found = 0;
  while (fgets (text, sizeof text, stream))
    found |= strstr (text, "heap-buffer-overflow") != NULL;
  fclose (stream);
  wait (&status);
  return status ? (found ? 1 : -1) : 0;
}

int
main (void)
{
  for (unsigned i = 0; i < sizeof loops / sizeof *loops; i++)
    {
      const struct loop *c = &loops[i];
      if (reported (c, 0, 0) != 0)
        printf ("false report in f%u\n", i);
      if (c->element && reported (c, 0, c->element) != 1)
        printf ("missed overflow in f%u\n", i);
      if (c->element && c->movable && reported (c, c->element, 0) != 1)
        printf ("missed underflow in f%u\n", i);
    }
}
"""


def body(rng, reads, upwards):
    """Return statements that use each of READS, in a loop that may go UPWARDS."""
    shape = rng.choice(["group", "group", "sum", "reduce", "reduce-each", "select",
                        "nested", "previous"] + ["last"] * 3 * upwards)
    if shape == "last":
        return f"s[0] += {' + '.join(reads[:-1] or reads)}; s[1] = {reads[-1]};"
    if shape == "group":
        rng.shuffle(reads)
        return " ".join(f"out[{len(reads)} * i + {n}] = {read} * {n + 2} + 1;"
                        for n, read in enumerate(reads))
    if shape == "sum":
        return f"out[i] = {' + '.join(reads)};"
    if shape == "reduce":
        return f"s[0] += {' * '.join(reads[:2])}{''.join(' - ' + r for r in reads[2:])};"
    if shape == "reduce-each":
        return " ".join(f"s[{n}] += {read};" for n, read in enumerate(reads))
    total = " + ".join(reads)
    if shape == "nested":
        return (f"__typeof__ (*out) t = 0; for (int j = 0; j < 40; j++) t = t / 2 + {total};"
                f" out[i] = t;")
    if shape == "previous":
        return f"out[i] = s[0] + {total}; s[0] = {reads[-1]};"
    return f"__typeof__ (*out) t = {total}; out[i] = t > 5 ? t : 5;"


def loop(rng, name):
    """Return a function called NAME, and its entry in the table."""
    source = rng.choice(list(TYPES))
    result = rng.choice([source, source, rng.choice(list(TYPES))])
    stride = rng.choice([1, 2, 2, 3, 4, 4, 4, 5, 6, 8, 8, 16])
    members = sorted(rng.sample(range(stride), rng.randint(1, min(stride, 4))))
    members = [member - members[0] for member in members]
    count = rng.choice([1, 2, 4, 8, 16, 32, 64]) + rng.choice([0, 0, 0, 1, 1, 3])
    size = ((count - 1) * stride + members[-1] + 1) * TYPES[source]

    storage = rng.choice(["heap", "heap", "aligned", "global"])
    limit = rng.choice([str(count), str(count), "n"])
    step = rng.choice(["i", "i", f"({limit} - 1 - i)"])
    index = rng.choice(["int", "long"])
    head = rng.choice([f"{index} i = 0; i < {limit}; i++",
                       f"{index} i = {limit} - 1; i >= 0; i--"])
    factor = rng.choice([str(stride)] * 4 + [f"(n - {count - stride})"])
    statements = body(rng, [f"in[{factor} * {step} + {member}]" for member in members],
                      (step == "i") == ("++" in head))

    # A loop that stops early, or skips elements, is promised more than there is.
    guard = rng.choice([""] * 6 + ["break", "continue"])
    if guard and step == "i" and "++" in head:
        head = f"{index} i = 0; i < {count + 64}; i++"
        statements = f"if (i >= n) {guard}; {statements}"

    pointer = {"heap": "p", "aligned": "__builtin_assume_aligned (p, 64)",
               "global": f"{name}_in"}[storage]
    text = (f"{source} {name}_in[{size // TYPES[source]}];\n"
            f"__attribute__ ((noipa)) void\n"
            f"{name} (void *restrict o, void *restrict p, int n)\n"
            f"{{ const {source} *in = {pointer}; {result} *out = o, s[4] = {{ 0 }};\n"
            f"  for ({head}) {{ {statements} }}\n"
            f"  for (int k = 0; k < 4; k++) out[2048 + k] = s[k]; }}\n")
    element = 0 if storage == "global" else TYPES[source]
    return text, f"{{ {name}, {count}, {size}, {element}, {int(storage == 'heap')} }}"


def program(seed):
    rng = random.Random(seed)
    functions, entries = zip(*(loop(rng, f"f{n}") for n in range(LOOPS)), strict=True)
    headers = ["stdio", "stdlib", "string", "unistd", "sys/wait"]
    return "\n".join([
        *(f"#include <{name}.h>" for name in headers), *functions,
        "const struct loop { void (*run) (void *, void *, int);",
        "  int count, size, element, movable; } loops[] = {",
        ",\n".join(entries), "};", DRIVER])


class VectorLoops(unittest.TestCase):
    def check(self, feature, seed, *options):
        if feature not in Path("/proc/cpuinfo").read_text(encoding="utf-8").split():
            self.skipTest(f"the processor lacks {feature}")
        Path("t.c").write_text(program(SEED + seed), encoding="utf-8")
        build = subprocess.run(["rezzan-gcc", "-O3", "-fchecking", "-fopt-info-vec", *options,
                                "t.c", "-o", "t"], check=True, capture_output=True, text=True)
        self.assertGreater(build.stderr.count("loop vectorized"), LOOPS // 10)
        run = subprocess.run(["./t"], check=True, capture_output=True, text=True,
                             env={"REZZAN_OPTIONS": "symbolize=0"})
        self.assertEqual(run.stdout, "")

    def test_sse2(self):
        self.check("sse2", 1)

    def test_ssse3_at_any_cost(self):
        self.check("ssse3", 2, "-mssse3", "-fvect-cost-model=unlimited")

    def test_avx2(self):
        self.check("avx2", 3, "-mavx2", "-ffast-math")

    def test_avx512(self):
        self.check("avx512vbmi", 4, "-mavx512vbmi", "-mavx512vl", "-mavx512dq",
                   "-mprefer-vector-width=512", "-fvect-cost-model=unlimited")
