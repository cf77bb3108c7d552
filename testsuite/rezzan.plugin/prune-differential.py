"""Seeded random functions get the same verdicts with pruning on and off."""

import random
import re
import signal
import subprocess
import unittest
from pathlib import Path

FUNCTIONS = 60
ABORT = str(signal.SIGABRT.value)
TYPES = {"char": 1, "short": 2, "int": 4, "long": 8}

DRIVER = """
int main (void)
{
  srand (1);
  for (unsigned f = 0; f < sizeof all / sizeof *all; f++)
    for (int round = 0; round < 8; round++)
      {
        int a = 30 + rand () % 60, b = 30 + rand () % 60, x = rand () % 8;
        int shift = rand () % 4 ? 0 : rand () % 9 - 4, status;
        if (fork () == 0)
          {
            dup2 (1, 2);
            block = calloc (a, 1);
            all[f] (block + shift, calloc (b, 1), x);
            _exit (0);
          }
        wait (&status);
        printf ("status %d\\n", status);
        fflush (stdout);
      }
}
"""


def access(rng, index):
    kind = rng.choice(list(TYPES))
    offset = rng.randrange(0, 48, TYPES[kind])
    step = f" + {index} * {TYPES[kind]}" if index and rng.random() < 0.5 else ""
    return f"*({kind} *) ({rng.choice('ppq')} + {offset}{step})"


def statements(rng, depth, index):
    lines = []
    for _ in range(rng.randint(1, 4)):
        choice = rng.random()
        if depth and choice < 0.2:
            lines.append(f"if (x & {rng.choice([1, 2, 4])}) {{ {statements(rng, depth - 1, index)} }}"
                         f" else {{ {statements(rng, depth - 1, index)} }}")
        elif depth and choice < 0.4:
            name = f"i{depth}"
            lines.append(f"for (long {name} = 0; {name} < x; {name}++)"
                         f" {{ {statements(rng, depth - 1, name)} }}")
        elif choice < 0.46:
            lines.append("release (x);")
        elif choice < 0.7:
            lines.append(f"{access(rng, index)} = sum;")
        else:
            lines.append(f"sum += {access(rng, index)};")
    return " ".join(lines)


def program(seed):
    rng = random.Random(seed)
    headers = ["stdio", "stdlib", "unistd", "sys/wait"]
    return "\n".join([
        *(f"#include <{name}.h>" for name in headers),
        "char *block;",
        "__attribute__ ((noipa)) void release (int x) { if (x > 4) free (block), block = 0; }",
        *(f"__attribute__ ((noipa)) long f{n} (char *p, char *q, int x)"
          f" {{ long sum = x; {statements(rng, 2, '')} return sum; }}" for n in range(FUNCTIONS)),
        "long (*all[]) (char *, char *, int) = {" + ", ".join(f"f{n}" for n in range(FUNCTIONS)) + "};",
        DRIVER])


class Differential(unittest.TestCase):
    def verdicts(self, level, prune):
        subprocess.run(["rezzan-gcc", level, "-fno-strict-aliasing", "-fchecking", "t.c", "-o", "t",
                        f"-fplugin-arg-rezzan-prune={prune}", "-save-temps"], check=True)
        run = subprocess.run(["./t"], check=True, capture_output=True, text=True,
                             env={"REZZAN_OPTIONS": "symbolize=0"})
        # The error's name, if any, and the status of each run.
        verdicts = re.findall(r"(?:ERROR: ReZZanSanitizer: (\S+).*?)?^status (\d+)$",
                              run.stdout, re.MULTILINE | re.DOTALL)
        return verdicts, Path("t.s").read_text().count("cmpb $0xf7")

    def compare(self, level, seed):
        Path("t.c").write_text(program(seed))
        pruned, pruned_probes = self.verdicts(level, 1)
        whole, whole_probes = self.verdicts(level, 0)
        self.assertEqual(pruned, whole)
        good = ("", "0")
        self.assertEqual(set(whole), {good, ("heap-buffer-overflow", ABORT),
                                      ("heap-use-after-free", ABORT)})
        self.assertGreater(min(whole.count(good), len(whole) - whole.count(good)), 50)
        self.assertLess(pruned_probes, whole_probes)

    def test_o1(self):
        self.compare("-O1", 1)

    def test_o3(self):
        self.compare("-O3", 2)
